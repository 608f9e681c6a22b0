title: github_repository_collaborators crashes when it adds a member of the organization
issue: integrations/terraform-provider-github#3370
component: github
fixed_in: ["6.12.1"]
introduced_in: "6.12.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - github.updateUserCollaboratorsAndInvites
  resources: [github_repository_collaborators]
sources:
  - https://github.com/integrations/terraform-provider-github/issues/3370
  - https://github.com/integrations/terraform-provider-github/pull/3371
