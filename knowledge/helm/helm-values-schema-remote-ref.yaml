title: A chart whose values schema refers to a URL cannot be installed
issue: hashicorp/terraform-provider-helm#1798
component: helm
introduced_in: "3.1.2"
match:
  error: 'values don''t meet the specifications of the schema(s) ... failing loading ... invalid file url'
  resources: [helm_release]
  keywords: [invalid file url]
workaround: |
  The bug is in Helm 3.18.5, which the provider includes from 3.1.2. Version 3.1.1 of the provider
  installs the same chart.
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1798
  - https://github.com/helm/helm/issues/31136
  - https://github.com/hashicorp/terraform-provider-helm/pull/1803
sample: |
  A chart that used to install is rejected
  + provider registry.terraform.io/hashicorp/helm v3.1.2

  │ Error: installation failed
  │
  │   with helm_release.example,
  │
  │ values don't meet the specifications of the schema(s) in the following
  │ chart(s):
  │ example:
  │ failing loading
  │ "https://example.com/definitions.json":
  │ invalid file url:
  │ https://example.com/definitions.json
