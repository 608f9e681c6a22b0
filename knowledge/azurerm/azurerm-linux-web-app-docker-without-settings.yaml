title: Creating a Docker azurerm_linux_web_app without app_settings crashes the provider
issue: hashicorp/terraform-provider-azurerm#22343
component: azurerm
fixed_in: ["3.64.0"]
match:
  panic: "assignment to entry in nil map"
  frames:
    - helpers.SiteConfigLinux.ExpandForCreate
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/22343
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/22347
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v3.md
