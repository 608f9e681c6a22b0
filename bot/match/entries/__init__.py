"""Match a report against knowledge entries. Nothing here loads numpy, so `check` starts fast."""
