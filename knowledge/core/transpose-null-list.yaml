title: transpose fails with a panic when a value in its map is null
issue: hashicorp/terraform#36547
component: core
fixed_in: ["1.11.1"]
match:
  error: 'Call to function "transpose" failed: panic in function implementation: can''t use ElementIterator on null value'
workaround: |
  Remove the null values from the map first. Releases with the fix reject them too, with a clearer
  error.
sources:
  - https://github.com/hashicorp/terraform/issues/36547
  - https://github.com/hashicorp/terraform/pull/36611
  - https://github.com/hashicorp/terraform/blob/v1.11.1/CHANGELOG.md
sample: |
  An output with transpose fails
  Terraform v1.10.5

  │ Error: Error in function call
  │
  │ Call to function "transpose" failed: panic in function implementation: can't use ElementIterator on null value
