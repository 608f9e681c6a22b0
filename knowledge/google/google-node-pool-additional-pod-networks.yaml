title: An additional_pod_network_configs block crashes google_container_node_pool
issue: hashicorp/terraform-provider-google#15694
component: google
fixed_in: ["4.83.0"]
match:
  panic: "interface conversion: interface {} is nil, not string"
  frames:
    - container.expandNodeNetworkConfig
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/15694
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/8820
  - https://github.com/hashicorp/terraform-provider-google-beta/pull/6211
  - https://github.com/hashicorp/terraform-provider-google-beta/blob/main/CHANGELOG_v4.md
