title: An empty log_configuration block crashes aws_ecs_cluster
issue: hashicorp/terraform-provider-aws#36330
component: aws
fixed_in: ["5.41.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - ecs.expandClusterConfigurationExecuteCommandLogConfiguration
    - ecs.expandClusterConfigurationExecuteCommandConfiguration
workaround: |
  Leave the `log_configuration` block out when it has nothing to set.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/36330
  - https://github.com/hashicorp/terraform-provider-aws/pull/36341
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.41.0/CHANGELOG.md
sample: |
  Creating a cluster crashes
  Stack trace from the terraform-provider-aws_v5.40.0_x5 plugin:

  panic: interface conversion: interface {} is nil, not map[string]interface {}

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-aws/internal/service/ecs.expandClusterConfigurationExecuteCommandLogConfiguration(...)
  github.com/hashicorp/terraform-provider-aws/internal/service/ecs.expandClusterConfigurationExecuteCommandConfiguration(...)
