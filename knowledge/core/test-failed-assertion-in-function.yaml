title: test crashes on a failed assertion whose comparison is inside a function call
issue: hashicorp/terraform#37059
component: core
fixed_in: ["1.12.1"]
introduced_in: "1.12.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - json.NewDiagnostic
sources:
  - https://github.com/hashicorp/terraform/issues/37059
  - https://github.com/hashicorp/terraform/pull/37071
  - https://github.com/hashicorp/terraform/blob/v1.12.1/CHANGELOG.md
