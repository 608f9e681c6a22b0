title: Updating a cloudflare_dns_record gives an inconsistent result for modified_on
issue: cloudflare/terraform-provider-cloudflare#6076
component: cloudflare
fixed_in: ["5.13.0"]
introduced_in: "5.9.0"
match:
  error: 'produced an unexpected new value: .modified_on: was cty.StringVal'
  resources: [cloudflare_dns_record]
  keywords: [modified_on]
sources:
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/6076
  - https://github.com/cloudflare/terraform-provider-cloudflare/issues/6438
  - https://github.com/cloudflare/terraform-provider-cloudflare/pull/6139
  - https://github.com/cloudflare/terraform-provider-cloudflare/pull/6452
  - https://github.com/cloudflare/terraform-provider-cloudflare/blob/v5.13.0/CHANGELOG.md
sample: |
  Changing a record fails
  + provider registry.terraform.io/cloudflare/cloudflare v5.12.0

  │ Error: Provider produced inconsistent result after apply
  │
  │ When applying changes to cloudflare_dns_record.example, provider "provider[\"registry.terraform.io/cloudflare/cloudflare\"]" produced an unexpected new
  │ value: .modified_on: was cty.StringVal("2025-11-09T10:03:13Z"), but now cty.StringVal("2025-11-09T10:08:38Z").
