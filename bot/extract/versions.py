"""Weighs what was typed against what was printed, to say which versions ran."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from bot.extract import printed_versions as printed
from bot.extract import typed_versions as typed
from bot.extract.forms import Field, without_comments
from bot.extract.lines import Line
from bot.extract.version_numbers import could_be_core
from bot.extract.version_wording import EITHER_TOOL
from bot.values.facts import CORE, OPENTOFU, Panic, Tool, provider_of
from bot.values.versions import newest

MOST_PROVIDERS = 100
_SENTENCE_LINES = 400

_SAYS_OPENTOFU = re.compile(
    r"Open[Tt]ofu:? +(?:[Vv]ersion:? *)?v?\d|OPENTOFU CRASH|github\.com/opentofu/opentofu/internal"
    r"|registry\.opentofu\.org/|\btofu v?\d"
    r'|"provider_selections": ?\{[^{}]{0,5000}\}\s*\}'  # Terraform adds `terraform_outdated`.
)
_PROVIDER_NAME = re.compile(r'provider(?:-| "(?!provider|registry))([a-z][a-z\d-]{1,40})')
_MENTIONS_OPENTOFU = re.compile(
    r"(?:with|using) OpenTofu|^OpenTofu \w+|OpenTofu encountered|\btofu (?:plan|apply|init)", re.M
)
_ABOUT_A_FAULT = re.compile(r"crash|panic|regress|broke|segfault", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Versions:
    tool: Tool | None
    core: str | None
    providers: dict[str, str]


def read_versions(
    texts: list[list[Line]],
    fields: list[Field],
    panics: Sequence[Panic],
    resources: Sequence[str],
    filed_against: str | None,
) -> Versions:
    """`texts` are the report and its additions; `filed_against` is the repository's component."""
    texts = [without_comments(lines) for lines in texts]
    outputs = ["\n".join(line.text for line in lines) for lines in texts]
    everything = "\n".join(outputs)
    crashed = [name for panic in panics if (name := panic.component) and name != CORE]
    used = [provider_of(resource) for resource in resources]
    named = _PROVIDER_NAME.findall(everything)
    subject = _subject(filed_against, crashed, used or named, fields)
    known = frozenset(filter(None, [*crashed, *used, *named, subject]))

    claims = chain(
        printed.crashed_providers(everything),
        (claim for lines in texts for claim in _logged(lines) if claim[0] in crashed),
        _claims(texts[0], outputs[0], fields, known, filed_against),
        *(
            _claims(lines, text, [], known, filed_against)
            for lines, text in zip(texts[1:], outputs[1:], strict=True)
        ),
        (claim for claim in printed.discovered_providers(everything) if claim[0] in crashed),
        _from_title(texts[0][0].text if texts[0] else "", filed_against, outputs[0]),
        _unnamed(texts[0], filed_against, outputs[0]),
    )
    versions: dict[str, str] = {}
    for component, version in sorted(claims, key=lambda claim: claim[0] == typed.MISNAMED):
        name = subject if component in (typed.SOME_PROVIDER, typed.MISNAMED) else component
        if name and _improves(version, versions.get(name)):
            versions[name] = version
    core = versions.pop(CORE, None)
    providers = dict(islice(versions.items(), MOST_PROVIDERS))
    return Versions(_tool(everything, fields, core, filed_against), core, providers)


def upgraded(versions: Versions, lines: list[Line], component: str) -> Versions:
    """`lines` show the same crash of `component` again: "I upgraded, and it still happens".

    Only printed versions count, as a sentence beside them may ask about a release to come.
    """
    output = "\n".join(line.text for line in lines)
    if component == CORE:
        return replace(versions, core=newest([versions.core, printed.printed_core(output)]))
    shown = printed.crashed_providers(output), printed.printed_providers(output), _logged(lines)
    again = (version for name, version in chain(*shown) if name == component)
    if version := newest([versions.providers.get(component), *again]):
        return replace(versions, providers=versions.providers | {component: version})
    return versions


def _claims(
    lines: list[Line],
    output: str,
    fields: list[Field],
    known: frozenset[str],
    filed_against: str | None,
) -> Iterator[tuple[str, str]]:
    """Every component and version in one text, the firmest first."""
    yield from typed.in_fields(fields, known)
    if core := printed.printed_core(output):
        yield CORE, core
    yield from printed.printed_providers(output)
    yield from _logged(lines)
    yield from printed.mentioned_providers(output)
    yield from typed.in_fields(fields, known, loosely=True)
    sentences = [line.text for line in lines[:_SENTENCE_LINES] if _is_typed(line)]
    of_provider = filed_against not in (None, CORE, OPENTOFU)
    yield from typed.in_sentences([*sentences[1:], *sentences[:1]], known, of_provider)


def _unnamed(lines: list[Line], filed_against: str | None, text: str) -> Iterator[tuple[str, str]]:
    """A version with no name is the repository's own, unless it may be another program's."""
    sentences = [line.text for line in lines[1:_SENTENCE_LINES] if _is_typed(line)]
    for version in typed.unnamed_in_sentences(sentences if filed_against else []):
        if filed_against not in (CORE, OPENTOFU):
            if not could_be_core(version):
                yield typed.SOME_PROVIDER, version
        elif could_be_core(version) and not re.search(
            rf"provider\S* ?v?{re.escape(version)}", text
        ):
            yield CORE, version


def _is_typed(line: Line) -> bool:
    """Neither logged nor in a box, though a table's row starts like one."""
    return not line.logged and (not line.bars or line.text.endswith("|"))


def _logged(lines: list[Line]) -> Iterator[tuple[str, str]]:
    """The binaries that log headers name, those that printed a stack first."""
    crashing = (line.plugin for line in lines if line.plugin and "goroutine " in line.text)
    binaries = dict.fromkeys(chain(crashing, (line.plugin for line in lines if line.plugin)))
    return printed.mentioned_providers("\n".join(binaries))


def _from_title(title: str, filed_against: str | None, text: str) -> Iterator[tuple[str, str]]:
    """A bare version is the repository's own. In a file, only a title about a fault tells."""
    version = typed.in_title(title)
    if not version:
        return
    if filed_against not in (None, CORE, OPENTOFU):
        if not re.search(rf"(?i)(?:terraform|tofu)\W+(?:\w+\W+)?v?{re.escape(version)}", text):
            yield typed.SOME_PROVIDER, version
    elif filed_against or (_ABOUT_A_FAULT.search(title) and re.search("(?i)terraform|panic", text)):
        if not could_be_core(version):
            yield typed.SOME_PROVIDER, version
        elif not re.search(rf"provider\S* ?v?{re.escape(version)}", text):
            yield CORE, version


def _improves(version: str, held: str | None) -> bool:
    """A first claim stands, though a later one may sharpen `0.12` to `0.12.6`."""
    return held is None or (held.count(".") == 1 and version.startswith(f"{held}."))


def _subject(
    filed_against: str | None, crashed: list[str], used: list[str], fields: list[Field]
) -> str | None:
    """The provider that a bare "provider 1.44.0" means."""
    if filed_against not in (None, CORE, OPENTOFU):
        return filed_against
    if crashed or used:
        return crashed[0] if crashed else Counter(used).most_common(1)[0][0]
    headings = " ".join(field.heading for field in fields)
    named = re.search(r"provider[^.]{0,40} and (\w+) versions?", headings)
    return named[1] if named else None


def _tool(
    text: str, fields: list[Field], core: str | None, filed_against: str | None
) -> Tool | None:
    text = EITHER_TOOL.sub("Terraform", text)
    number = re.escape(core) if core else "(?!)"
    labels = re.findall(rf"(?i)(terraform|tofu):? (?:version:? )?v?{number}", text)
    if "tofu" in map(str.lower, labels) or re.search(rf"(?i){number}`? \((?:open)?tofu\)", text):
        return "opentofu"
    if labels and "registry.opentofu.org/" not in text and "OPENTOFU CRASH" not in text:
        return "terraform"
    asked = any(field.heading == "opentofu version" and field.answer for field in fields)
    if asked or filed_against == OPENTOFU or _SAYS_OPENTOFU.search(text):
        return "opentofu"
    if core:
        return "terraform"
    return "opentofu" if _MENTIONS_OPENTOFU.search(text) else None
