# 5.37.0 lists a fix for this message, but it was still reported on 5.39.1. 5.42.0 turned the
# limiter off by default.
title: Throttled calls run out of the AWS SDK's retry quota
issue: hashicorp/terraform-provider-aws#34669
component: aws
fixed_in: ["5.42.0"]
match:
  error: "failed to get rate limit token, retry quota exceeded"
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/34669
  - https://github.com/hashicorp/terraform-provider-aws/issues/36024
  - https://github.com/hashicorp/terraform-provider-aws/issues/36094
  - https://github.com/hashicorp/terraform-provider-aws/pull/36467
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.42.0/CHANGELOG.md
sample: |
  Plans fail on large configurations
  │ Error: reading ConfigService Organization Managed Rule (ALB_WAF_ENABLED): operation error Config Service: DescribeOrganizationConfigRules, failed to get rate limit token, retry quota exceeded, 3 available, 5 requested
  │
  │   with aws_config_organization_managed_rule.waf,
