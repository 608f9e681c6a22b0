title: Removing vpn_client_configuration crashes azurerm_virtual_network_gateway
issue: hashicorp/terraform-provider-azurerm#29451
component: azurerm
fixed_in: ["4.28.0"]
match:
  panic: "runtime error: index out of range [0] with length 0"
  frames:
    - network.expandVirtualNetworkGatewayVpnClientConfig
    - network.resourceVirtualNetworkGatewayUpdate
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/29451
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/29456
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
