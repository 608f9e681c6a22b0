title: Showing a plan crashes when a list is indexed with a number in quotes
issue: hashicorp/terraform#33472
component: core
fixed_in: ["1.5.3"]
match:
  panic: "interface conversion: interface {} is string, not float64"
  frames:
    - attribute_path.(*PathMatcher).GetChildWithIndex
workaround: |
  Write list indexes as numbers: `network_interface[0]`, not `network_interface["0"]`.
sources:
  - https://github.com/hashicorp/terraform/issues/33472
  - https://github.com/hashicorp/terraform/pull/33475
  - https://github.com/hashicorp/terraform/blob/v1.5.3/CHANGELOG.md
