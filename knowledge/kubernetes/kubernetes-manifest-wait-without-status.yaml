title: Waiting for a condition crashes kubernetes_manifest while the object has no status
issue: hashicorp/terraform-provider-kubernetes#1852
component: kubernetes
fixed_in: ["2.16.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - provider.(*ConditionsWaiter).Wait
  resources: [kubernetes_manifest]
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/1852
  - https://github.com/hashicorp/terraform-provider-kubernetes/pull/1871
