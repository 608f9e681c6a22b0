title: Version 4.42.0 crashes on a google_storage_bucket lifecycle rule without an age
issue: hashicorp/terraform-provider-google#12917
component: google
fixed_in: ["4.42.1"]
introduced_in: "4.42.0"
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - google.flattenBucketLifecycleRuleCondition
    - google.flattenBucketLifecycle
workaround: |
  Add `!= 4.42.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/12917
  - https://github.com/hashicorp/terraform-provider-google/pull/12922
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v4.md
sample: |
  Refreshing a bucket crashes
  Stack trace from the terraform-provider-google_v4.42.0_x5 plugin:

  panic: runtime error: invalid memory address or nil pointer dereference

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-google/google.flattenBucketLifecycleRuleCondition(...)
  github.com/hashicorp/terraform-provider-google/google.flattenBucketLifecycle(...)
