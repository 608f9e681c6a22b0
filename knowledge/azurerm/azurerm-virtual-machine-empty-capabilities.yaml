title: An empty additional_capabilities block crashes azurerm_virtual_machine
issue: hashicorp/terraform-provider-azurerm#24158
component: azurerm
fixed_in: ["3.85.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - legacy.expandAzureRmVirtualMachineAdditionalCapabilities
    - legacy.resourceVirtualMachineCreateUpdate
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/24158
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/24159
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v3.md
