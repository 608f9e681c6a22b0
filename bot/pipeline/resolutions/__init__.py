"""Look up what became of past issues: their originals, fixes and workarounds."""
