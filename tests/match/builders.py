"""Reports built from facts, so that matching is tested apart from reading."""

from datetime import UTC, datetime, timedelta

from bot.faults.signatures import signature
from bot.match.decide import decide
from bot.match.evidence import Dossier
from bot.match.index.encoding import encode
from bot.match.index.memory import MemoryIndexes
from bot.match.issues.evidence import issue_evidence
from bot.values.facts import Facts, Frame, Panic
from bot.values.issues import IssueRef
from bot.values.matches import CUTOFFS
from bot.values.reports import Report

REPO = "acme/terraform-provider-demo"
NIL = "runtime error: invalid memory address or nil pointer dereference"
START = datetime(2024, 1, 1, tzinfo=UTC)


def panic(*calls, message=NIL, component="demo"):
    """A call is `package.Function` or `package.Function:line`; a leading `~` marks a library's."""
    frames = []
    for call in calls:
        function, _, line = call.lstrip("~").partition(":")
        frames.append(Frame(function, not call.startswith("~"), "a.go", int(line or 0) or None))
    culprit = next((frame.function for frame in frames if frame.own), None)
    return Panic(message, component, culprit, tuple(frames), signature(message, frames))


def report(number, title="It fails", *shown, prose="", day=None, repo=REPO, **more):
    """`shown` are panics and errors. `version` is the provider's; `author` and `thread` its own."""
    panics = tuple(each for each in shown if isinstance(each, Panic))
    author, thread = more.pop("author", None), more.pop("thread", ())
    providers = {"demo": more.pop("version")} if "version" in more else {}
    errors = tuple(each for each in shown if each not in panics)
    more.setdefault("resources", tuple(each.resource for each in errors if each.resource))
    facts = Facts(providers=providers, panics=panics, errors=errors, crashed=bool(panics), **more)
    opened = START + (timedelta(minutes=number) if day is None else timedelta(days=day))
    return Report(title, prose, facts, IssueRef(repo, number), opened, author, thread)


def indexed(reports, embedder=None):
    past = MemoryIndexes()
    for each, encoding in zip(reports, encode(reports, embedder), strict=True):
        past.add(each, encoding)
    return past


def matches_in(past, new, embedder=None, cutoffs=CUTOFFS):
    evidence = issue_evidence(new, encode([new], embedder)[0], past.all(), past.load)
    return decide(Dossier(new.facts, new.ref, evidence), cutoffs)


def matches(new, *past, embedder=None, cutoffs=CUTOFFS):
    return matches_in(indexed(past, embedder), new, embedder, cutoffs)


def verdicts(new, *past, **options):
    """The number of each issue that gets a verdict, with it."""
    found = matches(new, *past, **options)
    return {match.issue.number: match.verdict for match in found if match.verdict}


def unrelated(count, start=1000):
    """Issues from before `START` that share no word with each other."""
    letters = "bcdfghjklmnpqrstvwxz"
    names = (f"{letters[n % 20]}o{letters[n // 20 % 20]}a{letters[n // 400]}" for n in range(count))
    return [report(start + n, name, day=-1) for n, name in enumerate(names)]
