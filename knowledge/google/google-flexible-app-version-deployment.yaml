title: Reading a google_app_engine_flexible_app_version crashes when the API returns no deployment
issue: hashicorp/terraform-provider-google#17203
component: google
fixed_in: ["5.24.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - appengine.flattenAppEngineFlexibleAppVersionDeployment
    - appengine.resourceAppEngineFlexibleAppVersionRead
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/17203
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/10330
  - https://github.com/hashicorp/terraform-provider-google/pull/17744
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
