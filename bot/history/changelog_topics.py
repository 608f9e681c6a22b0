"""What a changelog entry and a report are each about, in terms that can be compared."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from Stemmer import Stemmer

from bot.extract.kinds import TAG
from bot.history.changelog import ChangelogEntry
from bot.history.references import REFERENCE
from bot.values.reports import Report

_LONGEST_ENTRY = 600  # A longer one is a note on upgrading.

# How entries and reports each say what goes wrong. A fix answers only the symptoms that it names.
_SYMPTOMS = {
    name: re.compile(rf"\b(?:{pattern})", re.IGNORECASE)
    for name, pattern in {
        "crash": r"crash\w*|panic\w*|sigsegv|nil (?:pointer|dereference)|index out of range",
        "diff": r"(?:perma-?)?diffs?\b|drift\w*|differences?|(?:every|each) (?:plan|apply|run|time)"
        r"|again and again|non-empty plan|(?:always|keeps?) (?:show|want|chang|updat)\w*",
        "replace": r"re-?creat\w+|replac\w+|force\w* ?(?:a |the )?(?:new|creation)(?: resource)?"
        r"|in[- ]place|new resource (?:is|to be) \w+",
        "import": r"import(?:s|ed|ing|able)?\b",
        "timeout": r"time[sd]? ?outs?\b",
        "order": r"(?:re-?)?order(?:s|ed|ing)?\b(?! to| for)|sort\w*",
        "removal": r"remov\w+|unset\w*|clear\w*",
    }.items()
}
_FILLER = frozenset(
    """a an and are as at be been being but by can cannot could do does doesn for from has have how
    if in into is isn it its no not of on or s should so t that the their there this to via was wasn
    were when where which while will with within would also now longer only both all any more some
    add support allow ability able enable expose export introduce new accept provide make let offer
    fix bug issue problem error fail failure cause prevent ensure correct correctly properly resolve
    property attribute argument field block parameter option setting set value flag resource
    configure config configuration specify use terraform provider feature request please
    need want possible missing lack persistent perpetual permanent spurious unnecessary potential
    possibility data source datasource thanks i stop ga beta existing""".split()  # noqa: SIM905
)

_CREDITS = re.compile(
    rf"\[[^\[\]]*\d\]\(\S+\)|(?<=\])\(\S+\)|{REFERENCE}|https?://\S+|(?:\bby )?@[\w-]+(?: in\b)?"
)
_AREA = re.compile(r"^\W*[a-z]+\W{0,3}:\W{0,2} ")  # sql:    **api:**    fix:
_CODE = re.compile(r"`([^`]*)`|(?<![\w`])([\w./-]*[a-z\d]_[a-z][\w.]*\w|[rd]/\w+)")
_PATH = re.compile(r"[a-z][a-z\d_]*(?:\.[\w#*]+|\[\w*\])*")
_KIND_OF_TYPE = re.compile(r"^(?:resources?|data[-_ ]?sources?|[rd]|data)[/.]")
_HEAD = re.compile(
    r"^(?:[^`]{0,25}(?:[:*]|ource) ?)?(?:`[^`]*`(?:,|,? and|,? &)? ?)+(?:[-:\u2013]|$)|^\S+/\S+:"
)
_DATA_SOURCE = re.compile(r"data[-_ ]?sources?\b|\bd/|\bdata\.[a-z]+_", re.IGNORECASE)
_CONTAINER = re.compile(r"\b(?:within|in|inside|under|on|of|to|for|with) (?:the |an? )?$")
_VALUES = re.compile(r"\b(?:values?|as (?:an? )?valid)\b")
_NEW = re.compile(r"\W*new (?:resource|data[- ]?source)s?\b", re.IGNORECASE)
_OTHER = re.compile(
    r"""\b(?: deprecat | docs?\b | documentation | revert | renam | refactor | migrat | dependenc
            | breaking | notes?\b | internal\b | tests?\b | chore | list\ resource | ephemeral
            | add\w*\ default | write-only | now\ required | (?:been|was|is)\ removed )
      | (?:^|[-:]\s)(?:removed?|add(?:s|ed|ing)?\ (?:\S+\ )?validation|validat(?:e|es|ing))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FIX = re.compile(r"\b(?:(?:bug)?fix|bugs?\b|prevent|no longer|correct|crash|panic)", re.IGNORECASE)
_ADD = re.compile(
    r"\b(?:add|supp+ort|allow|expose|export|accept|can now|now (?:be|provid)|new\b)", re.IGNORECASE
)

_CONFIGURATION = re.compile(r'^[\w".-]+ ?(?:=|\{)|^(?:resource|data|module|dynamic|variable) "')
_LACKS = re.compile(
    r"""\b(?: (?:un|not\ )(?:support|expos|availab|configurab) | support\b | lacks?\b | missing\b
            | no\ way | cannot\ (?:be\ )?(?:set|configur|specif) )""",
    re.IGNORECASE | re.VERBOSE,
)
_UNKNOWN_ARGUMENT = re.compile(r"Unsupported (?:argument|block|attribute)|invalid or unknown key")
_PART = re.compile(r"\d+(?:\.\d+)+|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")


class Attribute(NamedTuple):
    name: str  # The last part of its path.
    words: frozenset[str]


@dataclass(frozen=True)
class EntryTopic:
    kind: Literal["fix", "add", "new", "other"]  # "new" is a whole resource or data source.
    types: frozenset[str]  # All that it names which may be a resource.
    data_source: frozenset[bool]  # Whether it is about the data source, the resource, or both.
    attributes: frozenset[Attribute]
    containers: frozenset[str]  # The stems of the blocks that hold those.
    values: frozenset[str]
    symptoms: frozenset[str]
    words: frozenset[str]  # The stems of whatever else it says.


@dataclass(frozen=True)
class ReportTopic:
    resources: tuple[str, ...]
    data_source: bool
    is_request: bool
    asks: bool  # For something new, or it finds that something is not there.
    may_ask: bool  # That, or nothing shows it to be a bug report.
    title: frozenset[str]  # Stems, as is `said`.
    heading: str  # The title's letters and digits.
    said: frozenset[str]  # Outside its configuration, as are `names`.
    names: frozenset[str]
    values: frozenset[str]
    symptoms: frozenset[str]
    title_symptoms: frozenset[str]
    written: frozenset[str]  # Names and stems, in its configuration too.
    resource_words: frozenset[str] = frozenset()

    def without(self, resource: str) -> Self:
        """The resource's name, however it is spelt, says nothing of the fault."""
        name = _squashed(resource)
        words = stems(resource) | {word for word in self.title if len(word) > 2 and word in name}
        heading = self.heading.replace(_squashed(resource.partition("_")[2]), " ")
        return replace(self, title=self.title - words, heading=heading, resource_words=words)

    def title_spells(self, attribute: Attribute) -> bool:
        return _squashed(attribute.name) in self.heading

    def title_names(self, attribute: Attribute) -> bool:
        words, name = attribute.words - self.resource_words, attribute.name
        if name not in self.names and any(_is_sibling(name, each) for each in self.names):
            return False
        is_spelt = "_" in attribute.name and self.title_spells(attribute)
        return is_spelt or bool(words and words <= self.title)


def _is_sibling(name: str, other: str) -> bool:
    """`kms_key_id` is not the `key_id`, nor the `ssh_key_id`, that a report names."""
    parts, others = name.split("_"), other.split("_")
    one_differs = len(parts) == len(others) > 2 and sum(map(str.__ne__, parts, others)) == 1
    return one_differs or (len(others) > 1 and name.endswith(f"_{other}"))


def read_entry(entry: ChangelogEntry, prefix: str) -> EntryTopic:
    """`prefix` begins the names of the provider's resources, which some changelogs leave out."""
    text = _CREDITS.sub(" ", entry.text[: 2 * _LONGEST_ENTRY]).strip()
    head, area = _HEAD.match(text), _AREA.match(text)
    types = {_type(each, prefix) for each in _CODE.finditer(f"{head[0] if head else ''} ")}
    types |= {_type(each, prefix) for each in _CODE.finditer(_CREDITS.sub(" ", entry.parent))}
    rest = text[head.end() :] if head else _AREA.sub("", text)
    attributes: list[str] = []
    containers: list[str] = []
    values = set()
    for found in _CODE.finditer(rest):
        name = _name(found)
        if name.startswith(prefix):
            resource, _, name = name.partition(".")
            types.add(resource)
        if _PATH.fullmatch(name) and name not in ("true", "false", "null", "nil"):
            path = [part for part in re.findall(r"[a-z]\w*", name) if part != "x"]
            containers.extend(path[-2:-1])
            is_inside = attributes and _CONTAINER.search(rest[: found.start()])
            (containers if is_inside else attributes).extend(path[-1:])
        elif name[:1].isdigit() or name != name.lower():
            values.add(_squashed(name))
    plain = _CODE.sub(" ", rest)
    if not values and len(attributes) > 1 and _VALUES.search(plain):  # `gp3` as a `type` value
        values = {_squashed(_name(each)) for each in list(_CODE.finditer(rest))[:-1]}
        attributes = attributes[-1:]
    symptoms = _symptoms(plain)
    for pattern in _SYMPTOMS.values():
        plain = pattern.sub(" ", plain)
    data_source = {bool(_DATA_SOURCE.search(f"{entry.section} {entry.parent} {text}"))}
    if re.search(r"resources? and (?:the )?data|sources? and (?:the )?resource", text, re.I):
        data_source = {True, False}
    return EntryTopic(
        _kind(f"{entry.section} {area[0] if area else ''}", text, _CODE.sub(" ", rest)),
        frozenset(types),
        frozenset(data_source),
        frozenset(Attribute(name, stems(name)) for name in attributes),
        stems(" ".join(containers)),
        frozenset(values),
        symptoms,
        stems(plain),
    )


def read_topic(report: Report, prefix: str, known: Mapping[str, str]) -> ReportTopic:
    """`known` has the provider's resources by their names in words, for titles that use those."""
    facts, title = report.facts, TAG.sub("", report.title)
    titled = re.findall(rf"\b{re.escape(prefix)}[a-z\d_]+", title)
    resources = titled or facts.affected_resources or _in_words(title, known) or facts.resources[:1]
    lines = [line for line in report.prose.splitlines() if not _CONFIGURATION.match(line)]
    errors = [f"{each.summary} {each.detail} {each.attribute or ''}" for each in facts.errors[:3]]
    said = "\n".join([title, *lines, *errors, *(each.attribute for each in facts.changes)])
    symptoms = {*_symptoms(said)}
    symptoms.update(["crash"] * facts.crashed)
    symptoms.update("replace" if each.replaces else "diff" for each in facts.changes)
    for pattern in _SYMPTOMS.values():
        title = pattern.sub(" ", title)
    whole = f"{said}\n{report.prose}"
    is_request = facts.kind == "request"
    asks = is_request or bool(_LACKS.search(title) or _UNKNOWN_ARGUMENT.search(" ".join(errors)))
    return ReportTopic(
        resources=tuple(dict.fromkeys(each for each in resources if each.startswith(prefix))),
        data_source=bool(_DATA_SOURCE.search(report.title)),
        is_request=is_request,
        asks=asks,
        may_ask=asks or not (facts.kind or facts.errors or _symptoms(report.title)),
        title=stems(title),
        heading=_squashed(title),
        said=stems(said),
        names=frozenset(re.findall(r"[a-z\d]+(?:_[a-z\d]+)+|(?<=[`\"])\w+(?=[`\"])", said))
        | frozenset(re.findall(r"\w+", report.title)),
        values=frozenset(map(_squashed, re.findall(r"\w[\w.-]*", said))),
        symptoms=frozenset(symptoms),
        title_symptoms=_symptoms(report.title),
        written=stems(whole) | frozenset(re.findall(r"\w+", whole)),
    )


def _in_words(title: str, known: Mapping[str, str]) -> list[str]:
    """The longest run of two words or more that is a resource's name: "Application Gateway"."""
    words = _PART.findall(title)[:40]
    runs = (words[at : at + n] for n in range(6, 1, -1) for at in range(len(words) - n + 1))
    return [known[name] for run in runs if (name := "".join(run).lower()) in known][:1]


def stems(text: str) -> frozenset[str]:
    """Of the words that tell one change from another, with identifiers taken apart."""
    return frozenset(map(_stem, _PART.findall(text))) - _filler()


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return str(Stemmer("english", 0).stemWord(word.lower()))  # One may not be shared by threads.


@lru_cache(maxsize=1)
def _filler() -> frozenset[str]:
    return frozenset(map(_stem, _FILLER))


def _kind(section: str, text: str, plain: str) -> Literal["fix", "add", "new", "other"]:
    if len(text) > _LONGEST_ENTRY or _OTHER.search(section) or _OTHER.search(plain.strip()):
        return "other"
    if _NEW.match(text) or _NEW.match(section):
        return "new"
    if _FIX.search(plain) or (_FIX.search(section) and not _ADD.search(plain)):
        return "fix"
    return "add" if _ADD.search(plain) else "fix"


def _symptoms(text: str) -> frozenset[str]:
    return frozenset(name for name, pattern in _SYMPTOMS.items() if pattern.search(text))


def _name(code: re.Match[str]) -> str:
    return _KIND_OF_TYPE.sub("", (code[1] or code[2] or "").strip().rstrip(":"))


def _type(code: re.Match[str], prefix: str) -> str:
    return prefix + _name(code).removeprefix(prefix)


def _squashed(text: str) -> str:
    return re.sub(r"[^a-z\d]", "", text.lower())
