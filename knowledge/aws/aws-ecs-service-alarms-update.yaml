title: Changing only the alarms of an aws_ecs_service crashes the provider
issue: hashicorp/terraform-provider-aws#31443
component: aws
fixed_in: ["5.1.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - ecs.resourceServiceUpdate
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/31443
  - https://github.com/hashicorp/terraform-provider-aws/pull/31683
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.1.0/CHANGELOG.md
sample: |
  Adding alarms to a service crashes
  Stack trace from the terraform-provider-aws_v4.67.0_x5 plugin:

  panic: runtime error: invalid memory address or nil pointer dereference

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-aws/internal/service/ecs.resourceServiceUpdate(...)
