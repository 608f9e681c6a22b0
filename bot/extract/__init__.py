"""Text in, redacted facts out: versions, panics, diagnostics and resources."""

from bot.extract.reading import extract_facts, read_report, split_title

# Raise it when the same text would give other facts: stored ones are then extracted again.
EXTRACTOR_VERSION: int = 5

__all__ = ["EXTRACTOR_VERSION", "extract_facts", "read_report", "split_title"]
