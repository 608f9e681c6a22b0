title: Updating a SAML aws_cognito_identity_provider sends back a read-only certificate
issue: hashicorp/terraform-provider-aws#35588
component: aws
fixed_in: ["5.41.0"]
match:
  error: "ActiveEncryptionCertificate is not a valid key for SAML identity provider details"
  resources: [aws_cognito_identity_provider]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/35588
  - https://github.com/hashicorp/terraform-provider-aws/pull/36311
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.41.0/CHANGELOG.md
sample: |
  Cannot update a SAML provider
  │ Error: Error updating Cognito Identity Provider: InvalidParameterException: ActiveEncryptionCertificate is not a valid key for SAML identity provider details.
  │
  │   with aws_cognito_identity_provider.this,
