title: Generating configuration crashes for a resource with a sensitive list, set, map or object
issue: hashicorp/terraform#34992
component: core
fixed_in: ["1.8.1"]
introduced_in: "1.8.0"
match:
  panic: value is marked, so must be unmarked first
  frames:
    - genconfig.omitUnknowns
sources:
  - https://github.com/hashicorp/terraform/issues/34992
  - https://github.com/hashicorp/terraform/pull/34996
  - https://github.com/hashicorp/terraform/blob/v1.8.1/CHANGELOG.md
