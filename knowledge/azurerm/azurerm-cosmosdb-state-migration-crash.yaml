title: Version 4.1.0 crashes on an azurerm_cosmosdb_account that 4.0 wrote to the state
issue: hashicorp/terraform-provider-azurerm#27301
component: azurerm
fixed_in: ["4.2.0"]
introduced_in: "4.1.0"
match:
  panic: "interface conversion: interface {} is []interface {}, not string"
  frames:
    - migration.(*CosmosDBAccountV0toV1).UpgradeFunc.CosmosDBAccountV0toV1.UpgradeFunc
workaround: |
  Add `!= 4.1.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27301
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27308
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/27318
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/27302
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
sample: |
  Plans crash after an upgrade
  Stack trace from the terraform-provider-azurerm_v4.1.0_x5 plugin:

  panic: interface conversion: interface {} is []interface {}, not string

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-azurerm/internal/services/cosmos/migration.(*CosmosDBAccountV0toV1).UpgradeFunc.CosmosDBAccountV0toV1.UpgradeFunc.func1(...)
