"""One vocabulary for what went wrong: signatures, normalisers, stock messages and keys."""
