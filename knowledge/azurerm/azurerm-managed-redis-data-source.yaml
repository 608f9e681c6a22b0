title: The azurerm_managed_redis data source crashes without geo-replication
issue: hashicorp/terraform-provider-azurerm#30971
component: azurerm
fixed_in: ["4.51.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - managedredis.ManagedRedisDataSource.Read
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/30971
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/30975
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/30978
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
