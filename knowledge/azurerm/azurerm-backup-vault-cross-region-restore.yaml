title: Reading an azurerm_data_protection_backup_vault crashes without cross-region restore settings
issue: hashicorp/terraform-provider-azurerm#27751
component: azurerm
fixed_in: ["4.8.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - dataprotection.resourceDataProtectionBackupVaultRead
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27751
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27759
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/27762
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
