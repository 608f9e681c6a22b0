title: A topology spread constraint with node_taints_policy but no node_affinity_policy crashes the provider
issue: hashicorp/terraform-provider-kubernetes#2490
component: kubernetes
fixed_in: ["2.31.0"]
introduced_in: "2.27.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - kubernetes.flattenTopologySpreadConstraints
    - kubernetes.flattenPodSpec
workaround: |
  Set `node_affinity_policy` in the same `topology_spread_constraint` block.
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2490
  - https://github.com/hashicorp/terraform-provider-kubernetes/pull/2491
