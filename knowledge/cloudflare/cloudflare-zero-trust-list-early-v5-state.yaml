title: The items of a cloudflare_zero_trust_list that an early version 5 saved cannot be read
issue: cloudflare/terraform-provider-cloudflare#7145
component: cloudflare
fixed_in: ["5.22.0"]
match:
  error: 'AttributeName("items") ... unsupported type json.Delim sent as tftypes.String'
  resources: [cloudflare_zero_trust_list]
  keywords: [json.Delim]
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/7145
  - https://github.com/cloudflare/terraform-provider-cloudflare/commit/c010f78ee
  - https://github.com/cloudflare/terraform-provider-cloudflare/blob/v5.22.0/CHANGELOG.md
sample: |
  The plan fails since the upgrade
  + provider registry.terraform.io/cloudflare/cloudflare v5.19.1

  │ Error: Unable to Read Previously Saved State for UpgradeResourceState
  │
  │   with cloudflare_zero_trust_list.example,
  │
  │ There was an error reading the saved resource state using the prior resource
  │ schema defined for version 0 upgrade.
  │
  │ Please report this to the provider developer:
  │
  │ AttributeName("items").ElementKeyInt(0): unsupported type json.Delim
  │ sent as tftypes.String
