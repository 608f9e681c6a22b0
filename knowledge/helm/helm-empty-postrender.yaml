title: After the upgrade to version 3, a helm_release tries to run an empty post-renderer
issue: hashicorp/terraform-provider-helm#1647
component: helm
fixed_in: ["3.0.2"]
introduced_in: "3.0.0"
match:
  resources: [helm_release]
  keywords: ["unable to find binary at : exec"]
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1647
  - https://github.com/hashicorp/terraform-provider-helm/pull/1649
  - https://github.com/hashicorp/terraform-provider-helm/blob/v3.0.2/CHANGELOG.md
sample: |
  Updating a helm_release fails
  + provider registry.terraform.io/hashicorp/helm v3.0.1

  │ Error: Error creating post-renderer
  │
  │   with helm_release.example,
  │
  │ Could not create post-renderer: unable to find binary at : exec: "":
  │ executable file not found in $PATH
