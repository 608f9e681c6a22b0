title: test crashes on an override_module block without outputs
issue: hashicorp/terraform#34562
component: core
fixed_in: ["1.7.1"]
introduced_in: "1.7.0"
match:
  panic: HasAttribute on non-object Type
  frames:
    - terraform.(*Graph).checkAndApplyOverrides
workaround: |
  Add `outputs = {}` to the `override_module` block.
sources:
  - https://github.com/hashicorp/terraform/issues/34562
  - https://github.com/hashicorp/terraform/pull/34563
  - https://github.com/hashicorp/terraform/blob/v1.7.1/CHANGELOG.md
