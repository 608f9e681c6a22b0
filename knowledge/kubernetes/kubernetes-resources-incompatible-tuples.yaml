title: kubernetes_resources fails when the objects that it lists have lists of different lengths
issue: hashicorp/terraform-provider-kubernetes#2215
component: kubernetes
fixed_in: ["2.30.0"]
match:
  error: 'Failed to save resource state ... incompatible tuple types'
  resources: [kubernetes_resources]
  keywords: [tuple]
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2215
  - https://github.com/hashicorp/terraform-provider-kubernetes/pull/2372
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/v2.30.0/CHANGELOG.md
sample: |
  Listing namespaces fails
  + provider registry.terraform.io/hashicorp/kubernetes v2.27.0

  │ Error: Failed to save resource state
  │
  │   with data.kubernetes_resources.example,
  │
  │ AttributeName("metadata").AttributeName("managedFields"):
  │ [AttributeName("metadata").AttributeName("managedFields")] incompatible tuple types
