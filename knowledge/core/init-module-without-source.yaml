title: init crashes on a module block that has no source
issue: hashicorp/terraform#38627
component: core
fixed_in: ["1.15.5"]
introduced_in: "1.15.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - lang.(*Scope).EvalExpr
    - terraform.evalSource
    - terraform.(*nodeInstallModule).Execute
workaround: |
  Give every `module` block a `source`.
sources:
  - https://github.com/hashicorp/terraform/issues/38627
  - https://github.com/hashicorp/terraform/pull/38628
  - https://github.com/hashicorp/terraform/blob/v1.15.5/CHANGELOG.md
