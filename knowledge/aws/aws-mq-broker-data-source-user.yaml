title: The aws_mq_broker data source fails to set its users
issue: hashicorp/terraform-provider-aws#32587
component: aws
fixed_in: ["5.9.0"]
introduced_in: "5.8.0"
match:
  error: "setting user: Invalid address to set"
  resources: [aws_mq_broker]
  keywords: [replication_user]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/32587
  - https://github.com/hashicorp/terraform-provider-aws/pull/32593
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.9.0/CHANGELOG.md
