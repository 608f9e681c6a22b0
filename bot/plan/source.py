"""What a reply says of the source: the crashed line, and its probable fix or its suspect."""

from collections.abc import Iterator

from bot.match.advice import upgrade_target
from bot.plan import inert
from bot.plan.findings import Findings
from bot.plan.fix_status import MAX_RELEASES_NAMED, listing
from bot.plan.routing import name_of
from bot.values.issues import IssueRef
from bot.values.source import Change, Source
from bot.values.urls import issue_link
from bot.values.versions import same_version

CRASH_IS_AT = "The crash is at"
PROBABLY_FIXED = "It was probably fixed by"
UNRELEASED = "No release is known to have that commit yet."


def probable_fix(findings: Findings) -> Iterator[str]:
    """A reason to reply, where no entry, maintainer or changelog has a say on the bug."""
    source = findings.source if findings.crashed else None
    if source and source.fix and not _is_answered(source, findings):
        yield f"{_line(source, findings)} {_fix(source, source.fix, findings)}"
        yield _advice(source, findings)


def crashed_line(findings: Findings) -> Iterator[str]:
    """For a reply that is due anyway, and in which `probable_fix` has nothing to say."""
    source = findings.source if findings.crashed else None
    if not source or (source.fix and not _is_answered(source, findings)):
        return
    sentences = [_line(source, findings)]
    said = _releases_named(findings)
    if source.fix and any(same_version(a, b) for a in source.fixed_in for b in said):
        sentences.append(_fix(source, source.fix, findings))
    elif source.suspect and not (source.fix or said):
        change = _change(source, source.suspect, findings)
        sentences.append(f"That line is new in this release: it came with {change}.")
    yield " ".join(sentences)


def _releases_named(findings: Findings) -> list[str]:
    duplicates = (match for match in findings.matches if match.verdict == "duplicate")
    return [
        *(version for match in duplicates for version in match.fixed_in),
        *(findings.own.fixed_in if findings.own else ()),
        *(answer.version for answer in findings.changelog),
    ]


def _is_answered(source: Source, findings: Findings) -> bool:
    return bool(findings.changelog) or findings.overrules(source.fixed_in)


def _line(source: Source, findings: Findings) -> str:
    place = inert.code(f"{source.path}:{source.line}", 200)
    if source.repo:
        place = f"[{place}]({findings.urls.line(source.repo, source)})"
    return f"{CRASH_IS_AT} {place} in {inert.code(source.tag)}."


def _fix(source: Source, fix: Change, findings: Findings) -> str:
    return f"{PROBABLY_FIXED} {_change(source, fix, findings)}."


def _change(source: Source, change: Change, findings: Findings) -> str:
    commit = inert.code(change.commit[:10])
    if not source.repo:
        return f"commit {commit}"
    told = f"commit [{commit}]({findings.urls.commit(source.repo, change.commit)})"
    if not change.pull_request:
        return told
    url = findings.urls.issue(source.repo, change.pull_request)
    return f"{told} ({issue_link(IssueRef(source.repo, change.pull_request), findings.repo, url)})"


def _advice(source: Source, findings: Findings) -> str:
    if not source.fixed_in:
        return UNRELEASED
    releases = listing([inert.line(each, 40) for each in source.fixed_in[:MAX_RELEASES_NAMED]])
    told = f"That change was released in {releases} of {name_of(source.component)}"
    target = upgrade_target(findings.facts, source.component, source.fixed_in)
    return f"{told}, so **try {inert.line(target, 40)} or later**." if target else f"{told}."
