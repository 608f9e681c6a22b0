title: An auth method's tune block crashes the provider when all its arguments are null
issue: hashicorp/terraform-provider-vault#2973
component: vault
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - vault.expandAuthMethodTune
  resources: [vault_auth_backend, vault_jwt_auth_backend]
workaround: |
  Leave out the `tune` block when it sets nothing. In a `dynamic "tune"` block, keep `null` out of
  `for_each`.
sources:
  - https://github.com/hashicorp/terraform-provider-vault/issues/2973
