title: Reading an azurerm_container_registry_task crashes once it has an identity for its source registry
issue: hashicorp/terraform-provider-azurerm#31038
component: azurerm
fixed_in: ["4.52.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - containers.flattenSourceRegistryCredential
    - containers.flattenRegistryTaskCredentials
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/31038
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/31043
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
