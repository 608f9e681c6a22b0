title: State from before 5.0.0 with an aws_iam_policy_document cannot be shown as JSON
issue: hashicorp/terraform-provider-aws#31637
component: aws
fixed_in: ["5.41.0"]
introduced_in: "5.0.0"
match:
  error: 'unsupported attribute "override_json"'
  keywords: [override_json, marshal]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/31637
  - https://github.com/hashicorp/terraform-provider-aws/pull/36383
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.41.0/CHANGELOG.md
sample: |
  Cannot convert a plan to JSON
  + provider registry.terraform.io/hashicorp/aws v5.0.1

  Failed to marshal plan to json: error marshaling prior state: unsupported attribute "override_json"
