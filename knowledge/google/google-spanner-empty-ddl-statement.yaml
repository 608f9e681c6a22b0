title: An empty or null statement in ddl crashes the creation of a google_spanner_database
issue: hashicorp/terraform-provider-google#12974
component: google
fixed_in: ["4.49.0"]
match:
  panic: "interface conversion: interface {} is nil, not string"
  frames:
    - google.resourceSpannerDatabaseCreate
workaround: |
  Remove empty and null items from `ddl`, for example with `compact()`.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/12974
  - https://github.com/GoogleCloudPlatform/magic-modules/pull/6805
  - https://github.com/hashicorp/terraform-provider-google/pull/13441
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v4.md
