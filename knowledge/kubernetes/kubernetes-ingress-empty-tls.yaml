title: An empty tls block after another one crashes kubernetes_ingress_v1
issue: hashicorp/terraform-provider-kubernetes#2343
component: kubernetes
fixed_in: ["2.25.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - kubernetes.expandIngressV1TLS
    - kubernetes.expandIngressV1Spec
  resources: [kubernetes_ingress_v1]
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2343
  - https://github.com/hashicorp/terraform-provider-kubernetes/pull/2344
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/v2.25.0/CHANGELOG.md
