title: An empty azure_active_directory_role_based_access_control block crashes azurerm_kubernetes_cluster
issue: hashicorp/terraform-provider-azurerm#29740
component: azurerm
fixed_in: ["4.53.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - containers.expandKubernetesClusterAzureActiveDirectoryRoleBasedAccessControl
sources:
  - https://github.com/hashicorp/terraform-provider-azurerm/issues/29740
  - https://github.com/hashicorp/terraform-provider-azurerm/pull/31101
  - https://github.com/hashicorp/terraform-provider-azurerm/blob/main/CHANGELOG-v4.md
