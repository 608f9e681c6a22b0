title: The azurerm_virtual_machine_scale_set data source fails on auxiliary_mode
issue: hashicorp/terraform-provider-azurerm#30147
component: azurerm
fixed_in: ["4.37.0"]
introduced_in: "4.36.0"
match:
  error: 'setting `network_interface`: Invalid address to set: []string{"network_interface", "0", "auxiliary_mode"}'
  resources: [azurerm_virtual_machine_scale_set]
  keywords: [auxiliary_mode]
workaround: |
  Add `!= 4.36.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/30147
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/30159
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
sample: |
  Cannot read a scale set
  │ Error: setting `network_interface`: Invalid address to set: []string{"network_interface", "0", "auxiliary_mode"}
  │
  │   with data.azurerm_virtual_machine_scale_set.agents,
