title: An import block with for_each crashes when its target resource is not declared
issue: opentofu/opentofu#3615
component: opentofu
fixed_in: ["1.11.3"]
introduced_in: "1.11.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - tofu.(*ConfigTransformer).transformSingle
workaround: |
  Declare the resource that the `import` block names in `to`, or correct the address.
sources:
  - https://github.com/opentofu/opentofu/issues/3615
  - https://github.com/opentofu/opentofu/pull/3616
  - https://github.com/opentofu/opentofu/blob/v1.11.3/CHANGELOG.md
