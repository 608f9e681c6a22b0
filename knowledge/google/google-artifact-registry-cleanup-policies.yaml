title: Changing the cleanup_policies of a google_artifact_registry_repository crashes the provider
issue: hashicorp/terraform-provider-google#21348
component: google
fixed_in: ["6.28.0"]
introduced_in: "6.17.0"
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - artifactregistry.mapHashID
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/21348
  - https://github.com/hashicorp/terraform-provider-google/issues/22170
  - https://github.com/hashicorp/terraform-provider-google/pull/22100
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG.md
