title: The aws_opensearch_domain data source fails on use_off_peak_window
issue: hashicorp/terraform-provider-aws#36291
component: aws
fixed_in: ["5.41.0"]
introduced_in: "5.40.0"
match:
  error: 'setting auto_tune_options: Invalid address to set: []string{"auto_tune_options", "0", "use_off_peak_window"}'
  resources: [aws_opensearch_domain]
  keywords: [use_off_peak_window]
workaround: |
  Add `!= 5.40.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/36291
  - https://github.com/hashicorp/terraform-provider-aws/pull/36298
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.41.0/CHANGELOG.md
sample: |
  Cannot read a domain
  │ Error: setting auto_tune_options: Invalid address to set: []string{"auto_tune_options", "0", "use_off_peak_window"}
  │
  │   with data.aws_opensearch_domain.logs,
