title: Version 4.53.0 crashes while it looks up the identity of its credentials
issue: hashicorp/terraform-provider-google#13731
component: google
fixed_in: ["4.53.1"]
introduced_in: "4.53.0"
match:
  panic: "runtime error: invalid memory address or nil pointer dereference"
  frames:
    - google.getCurrUserEmail
workaround: |
  Add `!= 4.53.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/13731
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v4.md
sample: |
  Every plan crashes
  Stack trace from the terraform-provider-google_v4.53.0_x5 plugin:

  panic: runtime error: invalid memory address or nil pointer dereference

  goroutine 1 [running]:
  github.com/hashicorp/terraform-provider-google/google.getCurrUserEmail(...)
