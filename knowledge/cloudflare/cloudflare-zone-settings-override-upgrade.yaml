title: Upgrading the state of cloudflare_zone_settings_override crashes when it has no initial_settings
issue: cloudflare/terraform-provider-cloudflare#3829
component: cloudflare
fixed_in: ["4.41.0"]
match:
  panic: "interface conversion: interface {} is nil, not []interface {}"
  frames:
    - sdkv2provider.resourceCloudflareZoneSettingsOverrideStateUpgradeV1
  resources: [cloudflare_zone_settings_override]
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/pull/3829
  - https://github.com/cloudflare/terraform-provider-cloudflare/blob/v4.41.0/CHANGELOG.md
