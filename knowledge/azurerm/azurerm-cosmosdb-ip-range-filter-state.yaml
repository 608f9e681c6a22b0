title: Version 4.0 cannot read the ip_range_filter that 3.x wrote for an azurerm_cosmosdb_account
issue: hashicorp/terraform-provider-azurerm#27159
component: azurerm
fixed_in: ["4.1.0"]
introduced_in: "4.0.0"
match:
  error: "missing expected ["
  resources: [azurerm_cosmosdb_account]
  keywords: [ip_range_filter]
workaround: |
  Go to 4.2.0 or later, since 4.1.0 crashes on state that 4.0 has written. From 4.0 on,
  `ip_range_filter` is a list, not a string with commas.
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27159
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27192
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27242
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27308
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/27276
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
sample: |
  Upgrading to 4.0 fails on ip_range_filter
  │ Error: missing expected [
  │
  │   with azurerm_cosmosdb_account.main,
