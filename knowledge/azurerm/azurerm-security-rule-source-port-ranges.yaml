title: Changing source_port_ranges crashes azurerm_network_security_rule
issue: hashicorp/terraform-provider-azurerm#26881
component: azurerm
fixed_in: ["3.114.0"]
introduced_in: "3.111.0"
match:
  panic: "interface conversion: interface {} is string, not *schema.Set"
  frames:
    - network.resourceNetworkSecurityRuleUpdate
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/26881
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/26883
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v3.md
