"""Match a report against past issues: search the index, weigh each pair, give a verdict."""
