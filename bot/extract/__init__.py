"""Text in, redacted facts out: versions, panics, diagnostics and resources.

For a new format, put a trimmed sample in tests/extract/samples/NAME.txt and its facts in NAME.json.
The tests then also run it through every kind of damage. What reads each kind of thing:

    A line's prefix; damaged characters       lines, repair
    A JSON record                             json_output
    A version that is printed; typed          printed_versions, typed_versions
    The layout of a panic; of a frame         panics, stacks
    A moved or renamed package                ownership, bot.faults
    A diagnostic                              diagnostics
    A form's heading; a template's sentence   forms, prose
    A marker deep in a long log               excerpts
"""

from bot.extract.reading import extract_facts, read_report, split_title

# Raise it when the same text would give other facts: stored ones are then extracted again.
EXTRACTOR_VERSION: int = 5

__all__ = ["EXTRACTOR_VERSION", "extract_facts", "read_report", "split_title"]
