"""Copy a repository's history into the store, and announce its releases."""
