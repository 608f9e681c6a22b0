title: The import command crashes when a check block holds a data source
issue: hashicorp/terraform#33572
component: core
fixed_in: ["1.5.4"]
introduced_in: "1.5.0"
match:
  panic: before establishing the checkable objects
  frames:
    - checks.(*State).ObjectCheckStatus
    - terraform.(*NodeAbstractResourceInstance).planDataSource
sources:
  - https://github.com/hashicorp/terraform/issues/33572
  - https://github.com/hashicorp/terraform/pull/33578
  - https://github.com/hashicorp/terraform/blob/v1.5.4/CHANGELOG.md
