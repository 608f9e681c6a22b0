title: Creating an infoblox_ip_association crashes the provider
issue: infobloxopen/terraform-provider-infoblox#49
component: infoblox
fixed_in: ["1.1.1"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames: [infoblox.Resource, infoblox.resourceIPAssociationCreate]
  resources: [infoblox_ip_association]
workaround: |
  Use `infoblox_ip_allocation`, which takes much the same arguments. `infoblox_ip_association` is
  meant only for updating the details of a virtual machine from another cloud.
sources:
  - https://github.com/infobloxopen/terraform-provider-infoblox/issues/49
  - https://github.com/infobloxopen/terraform-provider-infoblox/commit/8328a299ba5d8c998f48de90d54d0f6563f14e01
