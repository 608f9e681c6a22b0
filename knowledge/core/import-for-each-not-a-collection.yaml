title: An import block crashes the plan when its for_each is not a collection
issue: hashicorp/terraform#35844
component: core
fixed_in: ["1.10.0"]
match:
  panic: attempt to iterate on non-collection, non-tuple type
  frames:
    - terraform.(*forEachEvaluator).ImportValues
workaround: |
  The `for_each` of an `import` block is a single value, such as a string. Give it a collection.
sources:
  - https://github.com/hashicorp/terraform/issues/35844
  - https://github.com/hashicorp/terraform/blob/v1.10.0/internal/terraform/eval_for_each.go
