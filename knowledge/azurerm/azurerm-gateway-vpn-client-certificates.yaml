title: A vpn_client_configuration block crashes azurerm_virtual_network_gateway
issue: hashicorp/terraform-provider-azurerm#28097
component: azurerm
fixed_in: ["4.12.0"]
introduced_in: "4.10.0"
match:
  panic: "interface conversion: interface {} is *schema.Set, not []interface {}"
  frames:
    - network.expandVirtualNetworkGatewayVpnClientConfig
workaround: |
  Add `!= 4.10.0, != 4.11.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/28097
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/28103
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/28138
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/28099
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
