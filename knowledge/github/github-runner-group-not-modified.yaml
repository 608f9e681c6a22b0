title: Reading an unchanged github_actions_runner_group crashes the provider
issue: integrations/terraform-provider-github#1524
component: github
fixed_in: ["5.26.0"]
introduced_in: "5.15.0"
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - github.resourceGithubActionsRunnerGroupRead
  resources: [github_actions_runner_group]
workaround: |
  Version 5.14.0 does not have this bug.
sources:
  - https://github.com/integrations/terraform-provider-github/issues/1524
  - https://github.com/integrations/terraform-provider-github/issues/1633
  - https://github.com/integrations/terraform-provider-github/pull/1696
