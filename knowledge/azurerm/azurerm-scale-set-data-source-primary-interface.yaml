title: The azurerm_virtual_machine_scale_set data source crashes on an interface without a primary flag
issue: hashicorp/terraform-provider-azurerm#22328
component: azurerm
fixed_in: ["3.64.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - compute.getVirtualMachineScaleSetVMConnectionInfo
    - compute.dataSourceVirtualMachineScaleSetRead
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/22328
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/22335
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v3.md
