title: Updating a cloudflare_page_rule crashes on cache_ttl_by_status
issue: cloudflare/terraform-provider-cloudflare#5577
component: cloudflare
fixed_in: ["5.6.0"]
introduced_in: "5.0.0"
match:
  panic: "reflect: call of reflect.Value.IsNil on zero Value"
  resources: [cloudflare_page_rule]
  keywords: [cache_ttl_by_status]
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/5577
  - https://github.com/cloudflare/terraform-provider-cloudflare/commit/a3c643d
  - https://github.com/cloudflare/terraform-provider-cloudflare/blob/v5.6.0/CHANGELOG.md
