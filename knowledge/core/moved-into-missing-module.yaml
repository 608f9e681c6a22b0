title: A moved block whose target is in a module that does not exist crashes the plan
issue: hashicorp/terraform#34995
component: core
fixed_in: ["1.8.1"]
introduced_in: "1.8.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - refactoring.findMoveStatements
workaround: |
  Look for a `moved` block whose `to` address names a module that is no longer in the configuration,
  and correct the address.
sources:
  - https://github.com/hashicorp/terraform/issues/34995
  - https://github.com/hashicorp/terraform/pull/34986
  - https://github.com/hashicorp/terraform/blob/v1.8.1/CHANGELOG.md
