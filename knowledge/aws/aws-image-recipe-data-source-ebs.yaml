title: The aws_imagebuilder_image_recipe data source fails on delete_on_termination
issue: hashicorp/terraform-provider-aws#39927
component: aws
fixed_in: ["5.74.0"]
match:
  error: "block_device_mapping.0.ebs.0.delete_on_termination: '' expected type 'bool', got unconvertible type 'string'"
  resources: [aws_imagebuilder_image_recipe]
  keywords: [delete_on_termination]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/39927
  - https://github.com/hashicorp/terraform-provider-aws/pull/39928
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.74.0/CHANGELOG.md
sample: |
  Cannot read a recipe
  │ Error: block_device_mapping.0.ebs.0.delete_on_termination: '' expected type 'bool', got unconvertible type 'string', value: 'true'
  │
  │   with data.aws_imagebuilder_image_recipe.base,
