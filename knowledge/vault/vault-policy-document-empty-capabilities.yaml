title: vault_policy_document rejects a rule with no capabilities
issue: hashicorp/terraform-provider-vault#2467
component: vault
fixed_in: ["5.0.0"]
introduced_in: "4.8.0"
match:
  error: 'invalid or empty capabilities list, expected a list of strings'
  resources: [vault_policy_document]
  keywords: [capabilities]
workaround: |
  Version 4.7.0 accepts an empty list.
sources:
  - https://github.com/hashicorp/terraform-provider-vault/issues/2467
  - https://github.com/hashicorp/terraform-provider-vault/pull/2466
  - https://github.com/hashicorp/terraform-provider-vault/blob/v5.0.0/CHANGELOG.md
sample: |
  vault_policy_document fails on an empty list
  + provider registry.terraform.io/hashicorp/vault v4.8.0

  │ Error: invalid or empty capabilities list, expected a list of strings
  │

