title: Version 4.44.0 crashes on the advanced_machine_features of a google_compute_instance_template
issue: hashicorp/terraform-provider-google#13097
component: google
fixed_in: ["4.44.1"]
introduced_in: "4.44.0"
match:
  panic: "interface conversion: interface {} is nil, not int"
  frames:
    - google.expandAdvancedMachineFeatures
    - google.resourceComputeInstanceTemplateCreate
workaround: |
  Add `!= 4.44.0` to the provider's version constraint.
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/13097
  - https://github.com/hashicorp/terraform-provider-google/pull/13108
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v4.md
