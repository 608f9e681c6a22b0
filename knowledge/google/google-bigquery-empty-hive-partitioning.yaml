title: A hive_partitioning_options block whose arguments are all null crashes google_bigquery_table
issue: hashicorp/terraform-provider-google#26688
component: google
fixed_in: ["7.28.0"]
match:
  panic: "interface conversion: interface {} is nil, not map[string]interface {}"
  frames:
    - bigquery.expandHivePartitioningOptions
    - bigquery.expandExternalDataConfiguration
workaround: |
  Leave the `hive_partitioning_options` block out when it has nothing to set.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/26688
  - https://github.com/hashicorp/terraform-provider-google/pull/26846
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG.md
