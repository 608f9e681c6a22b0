title: A removed block with a provisioner crashes when its from is not an address
issue: opentofu/opentofu#4319
component: opentofu
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - configs.decodeRemovedBlock
workaround: |
  Write `from` as a resource address, without quotes.
sources:
  - https://github.com/opentofu/opentofu/issues/4319
  - https://github.com/opentofu/opentofu/pull/4321
