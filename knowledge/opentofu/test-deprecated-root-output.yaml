title: test crashes when the module under test has a deprecated output
issue: opentofu/opentofu#3246
component: opentofu
fixed_in: ["1.10.7", "1.11.0"]
match:
  panic: ReferenceFromCall used with root module output
  frames:
    - addrs.AbsOutputValue.ModuleCallOutput
    - marks.DeprecatedOutput
sources:
  - https://github.com/opentofu/opentofu/issues/3246
  - https://github.com/opentofu/opentofu/pull/3249
  - https://github.com/opentofu/opentofu/blob/v1.10.7/CHANGELOG.md
