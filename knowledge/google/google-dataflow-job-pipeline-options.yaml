title: Reading a google_dataflow_job crashes when the API returns no pipeline options
issue: hashicorp/terraform-provider-google#7449
component: google
fixed_in: ["4.83.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - dataflow.resourceDataflowJobRead
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/7449
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/8902
  - https://github.com/hashicorp/terraform-provider-google/pull/15821
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v4.md
