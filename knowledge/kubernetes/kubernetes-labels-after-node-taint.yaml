title: Reading kubernetes_labels crashes on a node that kubernetes_node_taint also manages
issue: hashicorp/terraform-provider-kubernetes#2023
component: kubernetes
fixed_in: ["2.24.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - kubernetes.getManagedLabels
    - kubernetes.resourceKubernetesLabelsRead
  resources: [kubernetes_labels]
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2023
  - https://github.com/hashicorp/terraform-provider-kubernetes/pull/2246
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/v2.24.0/CHANGELOG.md
