title: An empty user block in cache_key_fields crashes cloudflare_page_rule before version 5
issue: cloudflare/terraform-provider-cloudflare#2062
component: cloudflare
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - sdkv2provider.transformToCloudflarePageRuleAction
  resources: [cloudflare_page_rule]
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2062
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/2335
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/3318
