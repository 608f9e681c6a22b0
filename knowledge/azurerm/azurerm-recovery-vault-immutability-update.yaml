title: Setting immutability on an existing azurerm_recovery_services_vault crashes the provider
issue: hashicorp/terraform-provider-azurerm#25106
component: azurerm
fixed_in: ["3.95.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - recoveryservices.resourceRecoveryServicesVaultUpdate
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/25106
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/25132
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v3.md
sample: |
  Turning on immutability crashes
  Stack trace from the terraform-provider-azurerm_v3.90.0_x5 plugin:

  panic: runtime error: invalid memory address or nil pointer dereference

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-azurerm/internal/services/recoveryservices.resourceRecoveryServicesVaultUpdate(...)
