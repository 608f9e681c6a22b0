title: An empty column name in the primary key of a google_bigquery_table crashes the provider
issue: hashicorp/terraform-provider-google#17708
component: google
fixed_in: ["5.24.0"]
match:
  panic: "interface conversion: interface {} is nil, not string"
  frames:
    - bigquery.expandPrimaryKey
    - bigquery.expandTableConstraints
workaround: |
  Remove the empty string from `primary_key.columns`. With the fix, the API rejects it.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/17708
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/10319
  - https://github.com/hashicorp/terraform-provider-google/pull/17721
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v5.md
