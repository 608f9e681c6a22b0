"""What the reply says of the changelog entries that answer a report."""

import re
from collections.abc import Iterator

from bot.config import Config
from bot.history.references import REFERENCE
from bot.plan import inert
from bot.plan.findings import Findings
from bot.values.components import version_run

_LONGEST_ENTRY = 300
_LINK = re.compile(r"\[([^\[\]]*)\]\([^\s()]*\)")
_CREDIT = re.compile(rf"\s*(?:by @\S+ in )?[(\[]*{REFERENCE}[)\]]*[.,]?\s*$")


def changelog_blocks(findings: Findings, config: Config) -> Iterator[str]:
    releases = [each.version for each in findings.changelog]
    if not releases or not config.reply.changelog or findings.overrules(releases):
        return
    version = inert.line(findings.changelog[0].version, 40)
    yield config.messages.changelog.format(version=version)
    yield "\n>\n".join(f"> {_plain(each.entry)}" for each in findings.changelog)
    if running := version_run(findings.facts, config.component_in(findings.repo)):
        yield f"You are on {inert.line(running, 40)}, so try {version} or later."
    else:
        yield f"It was released after this was written, so try {version} or later."


def _plain(entry: str) -> str:
    text = _LINK.sub(r"\1", entry[: 4 * _LONGEST_ENTRY]).replace("**", "")
    return inert.line(_CREDIT.sub("", text), _LONGEST_ENTRY)
