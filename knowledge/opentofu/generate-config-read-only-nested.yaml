title: Generating configuration crashes for a resource with a read-only nested attribute
issue: opentofu/opentofu#3555
component: opentofu
fixed_in: ["1.11.2"]
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - configschema.(*Block).Filter
    - tofu.(*NodePlannableResourceInstance).generateHCLStringAttributes
sources:
  - https://github.com/opentofu/opentofu/issues/3555
  - https://github.com/opentofu/opentofu/pull/3553
  - https://github.com/opentofu/opentofu/blob/v1.11.2/CHANGELOG.md
