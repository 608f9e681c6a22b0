title: An empty cors block crashes google_storage_bucket
issue: hashicorp/terraform-provider-google#15280
component: google
fixed_in: ["7.5.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - storage.expandCors
workaround: |
  Leave the `cors` block out when it has nothing to set.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/15280
  - https://github.com/hashicorp/terraform-provider-google/pull/24476
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG.md
