title: An aws_pipes_pipe with an ECS task as its target cannot be read
issue: hashicorp/terraform-provider-aws#32586
component: aws
fixed_in: ["5.9.0"]
match:
  error: "setting target_parameters: Invalid address to set"
  resources: [aws_pipes_pipe]
  keywords: [cloudwatch_logs_parameters]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/32586
  - https://github.com/hashicorp/terraform-provider-aws/pull/32432
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.9.0/CHANGELOG.md
sample: |
  Creating a pipe fails
  │ Error: setting target_parameters: Invalid address to set: []string{"target_parameters", "0", "cloudwatch_logs_parameters", "0", "task_definition_arn"}
  │
  │   with aws_pipes_pipe.test,
