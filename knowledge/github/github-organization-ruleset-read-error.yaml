title: Reading github_organization_ruleset crashes when the request fails
issue: integrations/terraform-provider-github#2450
component: github
fixed_in: ["6.9.0"]
match:
  panic: invalid memory address or nil pointer dereference
  frames:
    - github.resourceGithubOrganizationRulesetRead
  resources: [github_organization_ruleset]
sources:
  - https://github.com/integrations/terraform-provider-github/issues/2450
  - https://github.com/integrations/terraform-provider-github/issues/2708
  - https://github.com/integrations/terraform-provider-github/issues/2928
  - https://github.com/integrations/terraform-provider-github/pull/2705
