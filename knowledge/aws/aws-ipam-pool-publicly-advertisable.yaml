title: An IPv6 aws_vpc_ipam_pool with Amazon's addresses cannot be created
issue: hashicorp/terraform-provider-aws#39967
component: aws
fixed_in: ["5.75.0"]
match:
  error: "The request can only contain PubliclyAdvertisable if the AddressFamily is IPv6 and PublicIpSource is byoip"
  resources: [aws_vpc_ipam_pool]
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/39967
  - https://github.com/hashicorp/terraform-provider-aws/pull/40042
  - https://github.com/hashicorp/terraform-provider-aws/blob/v5.75.0/CHANGELOG.md
sample: |
  Cannot create a public pool
  │ Error: creating IPAM Pool: operation error EC2: CreateIpamPool, https response error StatusCode: 400, api error InvalidParameterCombination: The request can only contain PubliclyAdvertisable if the AddressFamily is IPv6 and PublicIpSource is byoip.
  │
  │   with aws_vpc_ipam_pool.public,
