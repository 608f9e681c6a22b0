title: Upgrading the provider crashes on an azurerm_linux_web_app_slot without a service plan in the state
issue: hashicorp/terraform-provider-azurerm#25252
component: azurerm
fixed_in: ["3.98.0"]
introduced_in: "3.88.0"
match:
  panic: "interface conversion: interface {} is nil, not string"
  frames:
    - migration.(*LinuxWebAppSlotV0toV1).UpgradeFunc.LinuxWebAppSlotV0toV1.UpgradeFunc
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/25252
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/25406
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v3.md
sample: |
  Plans crash after an upgrade
  Stack trace from the terraform-provider-azurerm_v3.95.0_x5 plugin:

  panic: interface conversion: interface {} is nil, not string

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-azurerm/internal/services/appservice/migration.(*LinuxWebAppSlotV0toV1).UpgradeFunc.LinuxWebAppSlotV0toV1.UpgradeFunc.func1(...)
