title: Shortening a list in the JSON of a google_monitoring_dashboard crashes the provider
issue: hashicorp/terraform-provider-google#16439
component: google
fixed_in: ["5.11.0"]
match:
  panic: "runtime error: index out of range"
  frames:
    - monitoring.removeComputedKeys
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/16439
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/9628
  - https://github.com/hashicorp/terraform-provider-google/pull/16792
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
