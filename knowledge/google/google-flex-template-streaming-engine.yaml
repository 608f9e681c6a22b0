title: The enableStreamingEngine parameter crashes google_dataflow_flex_template_job
issue: hashicorp/terraform-provider-google#16713
component: google
fixed_in: ["5.23.0"]
match:
  panic: "interface conversion: interface {} is string, not bool"
  frames:
    - dataflow.resourceDataflowFlexJobSetupEnv
workaround: |
  Take `enableStreamingEngine` out of `parameters`, and set the resource's `enable_streaming_engine`
  argument.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/16713
  - https://github.com/hashicorp/terraform-provider-google/issues/16799
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/10303
  - https://github.com/hashicorp/terraform-provider-google/pull/17712
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
