title: vault_identity_oidc_client_creds crashes on a public client, which has no secret
issue: hashicorp/terraform-provider-vault#2048
component: vault
fixed_in: ["3.22.0"]
match:
  panic: "interface conversion: interface {} is nil, not string"
  frames:
    - vault.readOIDCClientCredsResource
  resources: [vault_identity_oidc_client_creds]
sources:
  - https://github.com/hashicorp/terraform-provider-vault/pull/2048
  - https://github.com/hashicorp/terraform-provider-vault/blob/v3.22.0/CHANGELOG.md
