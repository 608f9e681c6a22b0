title: A failed request for the value of a google_secret_manager_secret_version crashes the provider
issue: hashicorp/terraform-provider-google#23924
component: google
fixed_in: ["7.3.0"]
match:
  panic: "interface conversion: interface {} is ..., not []interface {}"
  frames:
    - secretmanager.resourceSecretManagerSecretVersionRead
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/23924
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/15082
  - https://github.com/hashicorp/terraform-provider-google/pull/24326
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG.md
