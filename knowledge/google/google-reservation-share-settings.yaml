title: Adding share_settings to an existing google_compute_reservation crashes the provider
issue: hashicorp/terraform-provider-google#14145
component: google
fixed_in: ["5.36.0"]
match:
  panic: "runtime error: index out of range [0] with length 0"
  frames:
    - compute.resourceComputeReservationUpdateEncoder
    - compute.resourceComputeReservationUpdate
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/14145
  - https://github.com/hashicorp/terraform-provider-google/issues/16208
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/11007
  - https://github.com/hashicorp/terraform-provider-google/pull/18498
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
