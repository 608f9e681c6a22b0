title: console crashes when it prints a deprecated attribute, or a resource that has one
issue: hashicorp/terraform#38671
component: core
fixed_in: ["1.15.6"]
introduced_in: "1.15.0"
match:
  panic: value is marked, so must be unmarked first
  frames:
    - repl.FormatValue
workaround: |
  Print only the attribute that you need, such as `random_string.suffix.result`, and not the whole
  resource.
sources:
  - https://github.com/hashicorp/terraform/issues/38671
  - https://github.com/hashicorp/terraform/pull/38676
  - https://github.com/hashicorp/terraform/blob/v1.15.6/CHANGELOG.md
