title: Reading vault_consul_secret_backend crashes when Vault returns no configuration for it
issue: hashicorp/terraform-provider-vault#2228
component: vault
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - vault.consulSecretBackendRead
  resources: [vault_consul_secret_backend]
sources:
  - https://github.com/hashicorp/terraform-provider-vault/issues/2228
