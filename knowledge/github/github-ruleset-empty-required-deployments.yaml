title: A required_deployments block with no environments crashes a ruleset
issue: integrations/terraform-provider-github#3269
component: github
introduced_in: "6.10.0"
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - github.expandRules
    - github.resourceGithubRulesetObject
  resources: [github_repository_ruleset]
workaround: |
  Leave out `required_deployments` when its list of environments is empty.
sources:
  - https://github.com/integrations/terraform-provider-github/issues/3269
  - https://github.com/integrations/terraform-provider-github/commit/2fddcba28
