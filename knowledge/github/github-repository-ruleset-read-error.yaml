title: Reading github_repository_ruleset crashes when the request fails or the ruleset cannot be decoded
issue: integrations/terraform-provider-github#2192
component: github
fixed_in: ["6.7.0"]
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - github.resourceGithubRepositoryRulesetRead
  resources: [github_repository_ruleset]
workaround: |
  The crash hides an error. One reported cause is a rule that was added outside Terraform and that the
  provider does not know, such as a merge queue. Release 6.7.0 stops the crash but takes the ruleset
  for deleted; 6.9.0 shows the error.
sources:
  - https://github.com/integrations/terraform-provider-github/issues/2192
  - https://github.com/integrations/terraform-provider-github/pull/2762
  - https://github.com/integrations/terraform-provider-github/pull/2705
