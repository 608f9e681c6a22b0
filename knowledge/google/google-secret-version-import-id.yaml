title: Importing a google_secret_manager_secret_version with a malformed id crashes the provider
issue: hashicorp/terraform-provider-google#11140
component: google
fixed_in: ["4.84.0"]
match:
  panic: "Version name ... fit the format"
  frames:
    - secretmanager.resourceSecretManagerSecretVersionImport
workaround: |
  Import it by its full name: `projects/PROJECT/secrets/SECRET/versions/VERSION`. The fix only turns
  the crash into an error.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/11140
  - https://github.com/hashicorp/terraform-provider-google/issues/13725
  - https://github.com/hashicorp/terraform-provider-google/pull/15880
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v4.md
