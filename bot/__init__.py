"""tftriage: an issue bot for Terraform, OpenTofu and provider repositories."""

__version__ = "0.2.0"
