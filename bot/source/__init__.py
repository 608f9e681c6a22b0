"""Reads a git clone for what it says of a crash. The only user of git.

    source = read_source(Clone.open(folder), facts)

A report's paths, functions and versions never reach git. They are only compared with what git
lists, so none can become an option or a revision expression, or leave the clone.
"""

from bot.source.clone import Clone
from bot.source.git import SourceError
from bot.source.reading import read_source

__all__ = ["Clone", "SourceError", "read_source"]
