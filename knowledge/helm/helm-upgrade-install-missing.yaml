title: Version 3.0 lacks the upgrade_install argument of helm_release
issue: hashicorp/terraform-provider-helm#1642
component: helm
fixed_in: ["3.1.0"]
introduced_in: "3.0.0"
match:
  error: 'An argument named "upgrade_install" is not expected here'
  resources: [helm_release]
  keywords: [upgrade_install]
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1642
  - https://github.com/hashicorp/terraform-provider-helm/issues/1689
  - https://github.com/hashicorp/terraform-provider-helm/pull/1675
  - https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.0/CHANGELOG.md
sample: |
  helm_release no longer validates
  + provider registry.terraform.io/hashicorp/helm v3.0.2

  │ Error: Unsupported argument
  │
  │ An argument named "upgrade_install" is not expected here.
