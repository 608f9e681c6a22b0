title: Reading cloudflare_tunnel_config crashes when an origin_request has no timeouts
issue: cloudflare/terraform-provider-cloudflare#2487
component: cloudflare
fixed_in: ["4.9.0"]
introduced_in: "4.7.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - sdkv2provider.parseOriginRequest
    - sdkv2provider.resourceCloudflareTunnelConfigRead
  resources: [cloudflare_tunnel_config]
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2487
  - https://github.com/cloudflare/terraform-provider-cloudflare/pull/2504
  - https://github.com/cloudflare/terraform-provider-cloudflare/blob/v4.9.0/CHANGELOG.md
