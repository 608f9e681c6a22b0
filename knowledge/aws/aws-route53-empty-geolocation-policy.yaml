title: An empty geolocation_routing_policy block crashes aws_route53_record
issue: hashicorp/terraform-provider-aws#20485
component: aws
fixed_in: ["5.74.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - route53.expandResourceRecordSet
    - route53.resourceRecordCreate
workaround: |
  Check that `geolocation_routing_policy` gets a value. A variable that holds an empty string leaves
  the block empty.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/20485
  - https://github.com/hashicorp/terraform-provider-aws/issues/39936
  - https://github.com/hashicorp/terraform-provider-aws/pull/39944
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.74.0/CHANGELOG.md
sample: |
  Creating a record crashes
  Stack trace from the terraform-provider-aws_v5.73.0_x5 plugin:

  panic: interface conversion: interface {} is nil, not map[string]interface {}

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-aws/internal/service/route53.expandResourceRecordSet(...)
  github.com/hashicorp/terraform-provider-aws/internal/service/route53.resourceRecordCreate(...)
