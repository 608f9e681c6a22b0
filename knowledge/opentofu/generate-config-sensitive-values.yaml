title: Generating configuration crashes for a resource that holds sensitive values
issue: opentofu/opentofu#2071
component: opentofu
fixed_in: ["1.7.4", "1.8.4", "1.9.0"]
match:
  panic: value is marked, so must be unmarked first
  frames:
    - genconfig.omitUnknowns
sources:
  - https://github.com/opentofu/opentofu/issues/2071
  - https://github.com/opentofu/opentofu/pull/2077
  - https://github.com/opentofu/opentofu/blob/v1.9.0/CHANGELOG.md
