title: A google_container_attached_cluster without admin_users or admin_groups crashes the provider
issue: hashicorp/terraform-provider-google#16784
component: google
fixed_in: ["5.11.0"]
match:
  panic: "interface conversion: interface {} is nil, not []interface {}"
  frames:
    - containerattached.flattenContainerAttachedClusterAuthorization
    - containerattached.resourceContainerAttachedClusterRead
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/16784
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/9647
  - https://github.com/hashicorp/terraform-provider-google/pull/16852
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
