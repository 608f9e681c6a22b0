title: Version 5.2.0 cannot load its schemas under Terraform 1.12
issue: hashicorp/terraform-provider-vault#2572
component: vault
fixed_in: ["5.2.1"]
introduced_in: "5.2.0"
match:
  error: 'hashicorp/vault ... GetResourceIdentitySchemas Not Implemented'
sources:
  - https://github.com/hashicorp/terraform-provider-vault/issues/2572
  - https://github.com/hashicorp/vault/issues/31514
  - https://github.com/hashicorp/terraform-provider-vault/pull/2575
  - https://github.com/hashicorp/terraform-provider-vault/blob/v5.2.1/CHANGELOG.md
sample: |
  validate fails with the new release
  + provider registry.terraform.io/hashicorp/vault v5.2.0

  │ Error: Failed to load plugin schemas
  │
  │ Error while loading schemas for plugin components: Failed to obtain
  │ provider schema: Could not load the schema for provider
  │ registry.terraform.io/hashicorp/vault: failed to retrieve schema from
  │ provider "registry.terraform.io/hashicorp/vault": Provider
  │ GetResourceIdentitySchemas Not Implemented: A GetResourceIdentitySchemas
  │ call was received by the provider, however the provider does not implement
  │ the call.
