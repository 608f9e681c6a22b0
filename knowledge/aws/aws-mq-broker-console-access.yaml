title: An aws_mq_broker user with console access is rejected as a replication user
issue: hashicorp/terraform-provider-aws#32446
component: aws
fixed_in: ["5.8.0"]
match:
  error: "Replication user couldn't have console access. [replicationUser] and [consoleAccess] are mutually exclusive parameters"
  resources: [aws_mq_broker]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/32446
  - https://github.com/hashicorp/terraform-provider-aws/pull/32454
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.8.0/CHANGELOG.md
sample: |
  Cannot give a user console access
  │ Error: updating MQ Broker (b-1234) users: BadRequestException: Replication user couldn't have console access. [replicationUser] and [consoleAccess] are mutually exclusive parameters.
  │
  │   with aws_mq_broker.amq,
