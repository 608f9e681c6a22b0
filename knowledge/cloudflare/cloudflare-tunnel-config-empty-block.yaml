title: An empty warp_routing block crashes cloudflare_tunnel_config
issue: cloudflare/terraform-provider-cloudflare#2655
component: cloudflare
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - sdkv2provider.buildTunnelConfig
    - sdkv2provider.resourceCloudflareTunnelConfigUpdate
  resources: [cloudflare_tunnel_config]
workaround: |
  Remove the empty `warp_routing` block. An empty `origin_request` block crashes in the same place.
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2655
  - https://github.com/cloudflare/terraform-provider-cloudflare/blob/v4.52.8/internal/sdkv2provider/resource_cloudflare_tunnel_config.go
