title: An API error while reading an aws_config_config_rule crashes the provider
issue: hashicorp/terraform-provider-aws#31559
component: aws
fixed_in: ["5.9.0"]
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - configservice.resourceConfigRuleRead
    - configservice.resourceRulePutConfig
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/31559
  - https://github.com/hashicorp/terraform-provider-aws/issues/32512
  - https://github.com/hashicorp/terraform-provider-aws/pull/32520
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.9.0/CHANGELOG.md
sample: |
  Creating a rule crashes
  Stack trace from the terraform-provider-aws_v4.66.1_x5 plugin:

  panic: runtime error: invalid memory address or nil pointer dereference

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-aws/internal/service/configservice.resourceConfigRuleRead(...)
  github.com/hashicorp/terraform-provider-aws/internal/service/configservice.resourceRulePutConfig(...)
