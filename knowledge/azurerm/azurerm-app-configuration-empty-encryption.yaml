title: An empty encryption block crashes azurerm_app_configuration
issue: hashicorp/terraform-provider-azurerm#23290
component: azurerm
fixed_in: ["3.74.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - appconfiguration.expandAppConfigurationEncryption
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/23290
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/23302
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v3.md
