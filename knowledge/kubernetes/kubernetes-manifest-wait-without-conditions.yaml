title: Waiting for a condition crashes kubernetes_manifest while the status has no conditions
issue: hashicorp/terraform-provider-kubernetes#2008
component: kubernetes
fixed_in: ["2.18.1"]
match:
  panic: "interface conversion: interface {} is nil, not []interface {}"
  frames:
    - provider.(*ConditionsWaiter).Wait
  resources: [kubernetes_manifest]
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/pull/2008
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/v2.18.1/CHANGELOG.md
