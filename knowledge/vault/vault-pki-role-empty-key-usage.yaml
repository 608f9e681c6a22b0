title: An empty string in key_usage crashes vault_pki_secret_backend_role
issue: hashicorp/terraform-provider-vault#2028
component: vault
fixed_in: ["3.21.0"]
match:
  panic: "interface conversion: interface {} is nil, not string"
  frames:
    - vault.pkiSecretBackendRoleCreate
  resources: [vault_pki_secret_backend_role]
sources:
  - https://github.com/hashicorp/terraform-provider-vault/issues/2028
  - https://github.com/hashicorp/terraform-provider-vault/pull/2036
  - https://github.com/hashicorp/terraform-provider-vault/blob/v3.21.0/CHANGELOG.md
