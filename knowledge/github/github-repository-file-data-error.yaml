title: The github_repository_file data source crashes on a missing file, or any other API error
issue: integrations/terraform-provider-github#2989
component: github
fixed_in: ["6.9.1"]
introduced_in: "6.9.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - github.dataSourceGithubRepositoryFileRead
  resources: [github_repository_file]
workaround: |
  Version 6.8.3 does not have this bug.
sources:
  - https://github.com/integrations/terraform-provider-github/issues/2989
  - https://github.com/integrations/terraform-provider-github/issues/3005
  - https://github.com/integrations/terraform-provider-github/pull/2992
