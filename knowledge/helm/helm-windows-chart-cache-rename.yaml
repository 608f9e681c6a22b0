title: On Windows, releases that share a chart fail to put it in the cache
issue: hashicorp/terraform-provider-helm#1623
component: helm
fixed_in: ["3.1.2"]
match:
  error: 'Unable to locate chart ... link error: cannot rename ... Access is denied'
  resources: [helm_release]
  keywords: [cannot rename]
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1623
  - https://github.com/hashicorp/terraform-provider-helm/issues/1683
  - https://github.com/hashicorp/terraform-provider-helm/pull/1785
  - https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/CHANGELOG.md
sample: |
  Two releases of one chart cannot be planned
  + provider registry.terraform.io/hashicorp/helm v3.0.2

  │ Error: Error locating chart
  │
  │   with helm_release.example,
  │
  │ Unable to locate chart oci://ghcr.io/stefanprodan/charts/podinfo: link error: cannot rename C:\Temp\helm\repository\podinfo-6.8.0.tgz822382356 to
  │ C:\Temp\helm\repository\podinfo-6.8.0.tgz: rename C:\Temp\helm\repository\podinfo-6.8.0.tgz822382356
  │ C:\Temp\helm\repository\podinfo-6.8.0.tgz: Access is denied.
