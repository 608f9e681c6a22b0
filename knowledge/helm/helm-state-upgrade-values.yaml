title: Version 3.0.0 cannot upgrade the state of a helm_release that has values
issue: hashicorp/terraform-provider-helm#1637
component: helm
fixed_in: ["3.0.1"]
introduced_in: "3.0.0"
match:
  error: 'AttributeName("values"): unsupported type json.Delim sent as tftypes.String'
  resources: [helm_release]
  keywords: [json.Delim]
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1637
  - https://github.com/hashicorp/terraform-provider-helm/pull/1638
  - https://github.com/hashicorp/terraform-provider-helm/blob/v3.0.1/CHANGELOG.md
sample: |
  The first plan after the upgrade fails
  + provider registry.terraform.io/hashicorp/helm v3.0.0

  │ Error: Failed to unmarshal prior state
  │
  │   with helm_release.example,
  │
  │ AttributeName("values"): unsupported type json.Delim sent as tftypes.String
