title: The vault_identity_entity data source crashes while it reads an entity's aliases
issue: hashicorp/terraform-provider-vault#2463
component: vault
match:
  panic: "interface conversion: interface {} is []interface {}, not *schema.Set"
  frames:
    - vault.identityEntityDataSourceRead.HashResource
    - vault.identityEntityDataSourceRead
  resources: [vault_identity_entity]
sources:
  - https://github.com/hashicorp/terraform-provider-vault/issues/2463
