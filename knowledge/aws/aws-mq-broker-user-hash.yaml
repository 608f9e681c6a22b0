title: Version 5.32.0 crashes on the users of an aws_mq_broker
issue: hashicorp/terraform-provider-aws#35256
component: aws
fixed_in: ["5.32.1"]
introduced_in: "5.32.0"
match:
  panic: "interface conversion: interface {} is *schema.Set, not []string"
  frames:
    - mq.resourceUserHash
workaround: |
  Add `!= 5.32.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/35256
  - https://github.com/hashicorp/terraform-provider-aws/issues/35262
  - https://github.com/hashicorp/terraform-provider-aws/issues/35266
  - https://github.com/hashicorp/terraform-provider-aws/pull/35265
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.32.1/CHANGELOG.md
sample: |
  Planning a broker crashes
  Stack trace from the terraform-provider-aws_v5.32.0_x5 plugin:

  panic: interface conversion: interface {} is *schema.Set, not []string

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-aws/internal/service/mq.resourceUserHash(...)
