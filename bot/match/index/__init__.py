"""The index of past reports, which finds the few candidates worth comparing closely."""
