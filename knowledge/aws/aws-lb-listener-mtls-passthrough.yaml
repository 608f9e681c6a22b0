title: An aws_lb_listener cannot use mutual authentication in passthrough mode
issue: hashicorp/terraform-provider-aws#34861
component: aws
fixed_in: ["5.33.0"]
match:
  error: "Mutual Authentication mode passthrough does not support ignoring certificate expiry"
  resources: [aws_lb_listener, aws_alb_listener]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/34861
  - https://github.com/hashicorp/terraform-provider-aws/pull/35289
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.33.0/CHANGELOG.md
sample: |
  Cannot create a passthrough listener
  │ Error: creating ELBv2 Listener (example): ValidationError: Mutual Authentication mode passthrough does not support ignoring certificate expiry
  │
  │   with aws_lb_listener.https,
