title: The rule_json of an aws_wafv2_web_acl fails on strings that are not base64
issue: hashicorp/terraform-provider-aws#39787
component: aws
fixed_in: ["5.74.0"]
match:
  error: "expanding WAFv2 WebACL JSON rule ... decoding JSON: illegal base64 data"
  resources: [aws_wafv2_web_acl]
  keywords: [base64]
workaround: |
  Write the rules as `rule` blocks.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/39787
  - https://github.com/hashicorp/terraform-provider-aws/pull/39878
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.74.0/CHANGELOG.md
sample: |
  Some JSON rules are rejected
  │ Error: expanding WAFv2 WebACL JSON rule (317b1855-c0bd-41e2-b2a5-34b7f3289c9a): decoding JSON: illegal base64 data at input byte 7
  │
  │   with aws_wafv2_web_acl.test,
