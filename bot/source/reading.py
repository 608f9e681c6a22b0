"""From a report's facts to what a clone says of its crash."""

import re

from bot.source.clone import Clone
from bot.source.fixes import find_fix
from bot.source.locating import locate
from bot.source.suspects import find_suspect
from bot.values.components import running_version, tool_of
from bot.values.facts import CORE, Facts
from bot.values.issues import REPOSITORY_NAME
from bot.values.source import Source

_ON_GITHUB = re.compile(rf"github\.com/({REPOSITORY_NAME})(?:/v\d+)?")


def read_source(clone: Clone, facts: Facts, *, seconds: float = 60) -> Source | None:
    """For the first panic that can be located. Raises SourceError, also after `seconds`."""
    clone.begin(seconds)
    for panic in facts.panics:
        version = running_version(facts, panic.component)
        if panic.component and version and (site := locate(clone, panic, version)):
            module = _ON_GITHUB.fullmatch(site.module or "")
            return Source(
                repo=clone.repo or (module[1] if module else None),
                component=tool_of(facts) if panic.component == CORE else panic.component,
                tag=site.release.tag,
                commit=site.release.commit,
                path=site.copy.path,
                line=site.line,
                fix=find_fix(clone, site),
                suspect=find_suspect(clone, site),
            )
    return None
