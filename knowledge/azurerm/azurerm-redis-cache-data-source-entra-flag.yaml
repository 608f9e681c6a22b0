# The changelog does not list the fix. v3.95.0 is the first tag that has it.
title: The azurerm_redis_cache data source fails on active_directory_authentication_enabled
issue: hashicorp/terraform-provider-azurerm#25062
component: azurerm
fixed_in: ["3.95.0"]
match:
  error: 'setting `redis_configuration`: Invalid address to set: []string{"redis_configuration", "0", "active_directory_authentication_enabled"}'
  resources: [azurerm_redis_cache]
  keywords: [active_directory_authentication_enabled]
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/25062
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/25094
sample: |
  Cannot read a cache
  │ Error: setting `redis_configuration`: Invalid address to set: []string{"redis_configuration", "0", "active_directory_authentication_enabled"}
  │
  │   with data.azurerm_redis_cache.this,
