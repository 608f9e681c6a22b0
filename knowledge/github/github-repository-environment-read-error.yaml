title: Reading github_repository_environment crashes when the API refuses the request
issue: integrations/terraform-provider-github#840
component: github
fixed_in: ["5.40.0"]
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - github.resourceGithubRepositoryEnvironmentRead
  resources: [github_repository_environment]
workaround: |
  The crash hides an error from the API, often a missing permission. A GitHub App needs read access to
  Actions in order to read an environment.
sources:
  - https://github.com/integrations/terraform-provider-github/issues/840
  - https://github.com/integrations/terraform-provider-github/issues/1146
  - https://github.com/integrations/terraform-provider-github/issues/1576
  - https://github.com/integrations/terraform-provider-github/issues/1931
  - https://github.com/integrations/terraform-provider-github/pull/1932
