title: Creating a github_actions_runner_group always crashes the provider
issue: integrations/terraform-provider-github#1553
component: github
fixed_in: ["5.19.0"]
introduced_in: "5.17.0"
match:
  panic: "interface conversion: interface {} is []interface {}, not []string"
  frames:
    - github.resourceGithubActionsRunnerGroupCreate
  resources: [github_actions_runner_group]
sources:
  - https://github.com/integrations/terraform-provider-github/issues/1553
  - https://github.com/integrations/terraform-provider-github/commit/aa2a4b3dd
