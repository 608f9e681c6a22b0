title: A module block that has no source crashes init
issue: opentofu/opentofu#1887
component: opentofu
fixed_in: ["1.8.1", "1.9.0"]
introduced_in: "1.8.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - configs.buildChildModules
workaround: |
  Give every `module` block a `source`.
sources:
  - https://github.com/opentofu/opentofu/issues/1887
  - https://github.com/opentofu/opentofu/pull/1888
  - https://github.com/opentofu/opentofu/blob/v1.8.1/CHANGELOG.md
