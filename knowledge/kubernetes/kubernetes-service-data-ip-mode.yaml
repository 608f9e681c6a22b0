title: The service data source cannot read a load balancer that reports an IP mode
issue: hashicorp/terraform-provider-kubernetes#2807
component: kubernetes
fixed_in: ["3.0.1"]
introduced_in: "3.0.0"
match:
  error: 'Invalid address to set ... ip_mode'
  resources: [kubernetes_service_v1, kubernetes_service]
  keywords: [ip_mode]
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2807
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/v3.0.1/CHANGELOG.md
