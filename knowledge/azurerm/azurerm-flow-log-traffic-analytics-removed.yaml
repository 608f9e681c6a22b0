title: Removing traffic_analytics crashes azurerm_network_watcher_flow_log
issue: hashicorp/terraform-provider-azurerm#28407
component: azurerm
fixed_in: ["4.18.0"]
match:
  panic: "runtime error: index out of range [0] with length 0"
  frames:
    - network.expandNetworkWatcherFlowLogTrafficAnalytics
    - network.resourceNetworkWatcherFlowLogUpdate
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/28407
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/28416
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
