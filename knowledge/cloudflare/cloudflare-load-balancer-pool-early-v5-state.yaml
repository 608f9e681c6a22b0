title: Version 5.19 cannot read a cloudflare_load_balancer_pool that an earlier version 5 saved
issue: cloudflare/terraform-provider-cloudflare#7098
component: cloudflare
fixed_in: ["5.20.0"]
introduced_in: "5.19.0"
match:
  error: 'defined for version 0 upgrade ... AttributeName("origin_steering"): invalid JSON'
  resources: [cloudflare_load_balancer_pool]
  keywords: [origin_steering]
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/7098
  - https://github.com/cloudflare/terraform-provider-cloudflare/commit/23050e181
  - https://github.com/cloudflare/terraform-provider-cloudflare/blob/v5.20.0/CHANGELOG.md
sample: |
  The plan fails since the upgrade
  + provider registry.terraform.io/cloudflare/cloudflare v5.19.1

  │ Error: Unable to Read Previously Saved State for UpgradeResourceState
  │
  │   with cloudflare_load_balancer_pool.example,
  │
  │ There was an error reading the saved resource state using the prior resource
  │ schema defined for version 0 upgrade.
  │
  │ Please report this to the provider developer:
  │
  │ AttributeName("origin_steering"): invalid JSON, expected "[", got "{"
