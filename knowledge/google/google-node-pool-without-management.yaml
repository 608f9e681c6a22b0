title: Reading a GKE node pool crashes when the API returns no management settings
issue: hashicorp/terraform-provider-google#19895
component: google
fixed_in: ["6.9.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - container.flattenNodePool
    - container.resourceContainerNodePoolRead
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/19895
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/12037
  - https://github.com/hashicorp/terraform-provider-google/pull/19922
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG.md
