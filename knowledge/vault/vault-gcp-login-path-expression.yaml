title: auth_login_gcp is rejected with an invalid path expression in version 5
issue: hashicorp/terraform-provider-vault#2477
component: vault
fixed_in: ["5.2.1"]
introduced_in: "5.0.0"
match:
  error: 'Invalid Path Expression for Schema ... Path Expression: auth_login_gcp'
  keywords: [auth_login_gcp]
workaround: |
  Version 4.8.0 accepts the same configuration.
sources:
  - https://github.com/hashicorp/terraform-provider-vault/issues/2477
  - https://github.com/hashicorp/terraform-provider-vault/pull/2574
  - https://github.com/hashicorp/terraform-provider-vault/blob/v5.2.1/CHANGELOG.md
sample: |
  Logging in with GCP stopped working
  + provider registry.terraform.io/hashicorp/vault v5.0.0

  │ Error: Invalid Path Expression for Schema
  │
  │ The Terraform Provider unexpectedly provided a path expression that does not match the current schema. This can happen if the path
  │ expression does not correctly follow the schema in structure or types. Please report this to the provider developers.
  │
  │ Path Expression: auth_login_gcp[0].jwt.credentials
