title: Reading google_compute_network_endpoints crashes when the group has no endpoints
issue: hashicorp/terraform-provider-google#17018
component: google
fixed_in: ["7.13.0"]
match:
  panic: "interface conversion: interface {} is nil, not []interface {}"
  frames:
    - compute.resourceComputeNetworkEndpointsDecoder
    - compute.resourceComputeNetworkEndpointsRead
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/17018
  - https://github.com/hashicorp/terraform-provider-google/pull/25220
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG.md
sample: |
  Refreshing endpoints crashes
  Stack trace from the terraform-provider-google_v5.12.0_x5 plugin:

  panic: interface conversion: interface {} is nil, not []interface {}

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-google/google/services/compute.resourceComputeNetworkEndpointsDecoder(...)
  github.com/hashicorp/terraform-provider-google/google/services/compute.resourceComputeNetworkEndpointsRead(...)
