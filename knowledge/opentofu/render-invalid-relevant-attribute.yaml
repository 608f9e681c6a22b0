title: Showing a plan crashes when try() or can() hides an index into an object
issue: opentofu/opentofu#3031
component: opentofu
fixed_in: ["1.7.9", "1.8.10", "1.9.2", "1.10.3"]
match:
  panic: "interface conversion: interface {} is float64, not string"
  frames:
    - attribute_path.(*PathMatcher).GetChildWithKey
workaround: |
  Look inside `try()` and `can()` for a reference that indexes an object as if it were a list, and
  correct it.
sources:
  - https://github.com/opentofu/opentofu/issues/3031
  - https://github.com/opentofu/opentofu/pull/2988
  - https://github.com/opentofu/opentofu/blob/v1.10.3/CHANGELOG.md
