title: test crashes when a mocked provider has to make up a value of dynamic type
issue: hashicorp/terraform#34601
component: core
fixed_in: ["1.7.3"]
introduced_in: "1.7.0"
match:
  panic: unknown complex type
  frames:
    - mocking.GenerateValueForType
sources:
  - https://github.com/hashicorp/terraform/issues/34601
  - https://github.com/hashicorp/terraform/pull/34607
  - https://github.com/hashicorp/terraform/blob/v1.7.3/CHANGELOG.md
