title: A linux_node_config block with empty sysctls crashes a GKE node pool
issue: hashicorp/terraform-provider-google#15847
component: google
fixed_in: ["5.0.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - container.expandLinuxNodeConfig
workaround: |
  Leave the `linux_node_config` block out when `sysctls` is empty.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/15847
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/8981
  - https://github.com/hashicorp/terraform-provider-google/pull/15941
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
sample: |
  Creating a node pool crashes
  Stack trace from the terraform-provider-google_v4.82.0_x5 plugin:

  panic: interface conversion: interface {} is nil, not map[string]interface {}

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-google/google/services/container.expandLinuxNodeConfig(...)
