title: Showing a plan crashes when a reference indexes an attribute that is an object
issue: hashicorp/terraform-provider-helm#1657
component: core
fixed_in: ["1.14.8"]
match:
  panic: "interface conversion: interface {} is float64, not string"
  frames:
    - attribute_path.(*PathMatcher).GetChildWithKey
workaround: |
  Look for an index on an attribute that a provider upgrade turned from a list into an object, also
  inside `try()` or `can()`. With version 3 of the helm provider,
  `helm_release.example.metadata[0].app_version` becomes `helm_release.example.metadata.app_version`.
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1657
  - https://github.com/hashicorp/terraform/pull/38264
  - https://github.com/hashicorp/terraform/blob/v1.14.8/CHANGELOG.md
