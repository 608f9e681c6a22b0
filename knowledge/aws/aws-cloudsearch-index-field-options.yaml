title: Reading an aws_cloudsearch_domain crashes on an index field without options
issue: hashicorp/terraform-provider-aws#35884
component: aws
fixed_in: ["5.38.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - cloudsearch.flattenIndexFieldStatus
    - cloudsearch.flattenIndexFieldStatuses
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/35884
  - https://github.com/hashicorp/terraform-provider-aws/pull/35900
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.38.0/CHANGELOG.md
sample: |
  Importing a domain crashes
  Stack trace from the terraform-provider-aws_v5.37.0_x5 plugin:

  panic: runtime error: invalid memory address or nil pointer dereference

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-aws/internal/service/cloudsearch.flattenIndexFieldStatus(...)
  github.com/hashicorp/terraform-provider-aws/internal/service/cloudsearch.flattenIndexFieldStatuses(...)
