title: An empty env_from block in a container crashes the provider
issue: hashicorp/terraform-provider-kubernetes#2294
component: kubernetes
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - kubernetes.expandContainerEnvFrom
    - kubernetes.expandContainers
workaround: |
  Remove the empty `env_from` block.
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2294
