title: Updating an aws_elasticache_serverless_cache is rejected as an engine upgrade
issue: hashicorp/terraform-provider-aws#39711
component: aws
fixed_in: ["5.73.0"]
match:
  error: "This API supports only cross-engine upgrades to Valkey engine currently"
  resources: [aws_elasticache_serverless_cache]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/39711
  - https://github.com/hashicorp/terraform-provider-aws/pull/39745
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.73.0/CHANGELOG.md
sample: |
  Cannot resize a cache
  │ Error: updating ElastiCache Serverless Cache (test)
  │
  │   with aws_elasticache_serverless_cache.this,
  │
  │ operation error ElastiCache: ModifyServerlessCache, https response error StatusCode: 400, InvalidParameterValue: This API supports only cross-engine upgrades to Valkey engine currently
