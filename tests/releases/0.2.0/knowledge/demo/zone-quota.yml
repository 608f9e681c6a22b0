title: Zones are counted twice against the quota
issue: https://github.com/acme/terraform-provider-demo/issues/901
component: demo
match:
  error: zone allowance of ... was counted twice for the tenant
  keywords: [quota, tenant]
