"""Train the classifier that reads maintainers' comments, and measure what is read."""

import csv
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from bot.config import Config
from bot.history import classifier
from bot.history.claims import read_claims
from bot.history.classifier import Features, Label, mention_features, sentence_features
from bot.history.named_versions import releases_in
from bot.history.prose import Sentence, read_blocks
from bot.history.references import reference_spans
from bot.values.issues import Comment, IssueRef
from bot.values.versions import same_version

SENTENCES = Path(__file__).parent / "data" / "comments"
WORDINGS = 32  # Drawn from each line's alternatives, at most.
FLEXIBILITY = 8.0  # scikit-learn's C.
SPLICES = 3000
RUN_ONS = 4000
STRESS = 40  # The weight of a line that begins with `!`.
SMALLEST_WEIGHT = 0.2  # Features that weigh less are dropped, and the rest fitted again.

_SLOTS = {
    "$FIX": "1.1.1",
    "$SOON": "2.2.2",
    "$V": "3.3.3",
    "$C": "`code`",
    "$URL": "https://x.test",
    "$ANY": "zzz",
}
_SLOTS |= {"$VOID": "4.4.4", "$DUP": "#1", "$TRACKED": "#2", "$PULL": "#3", "$N": "#4"}
_CHOICE = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Example:
    found: Features
    answer: bool
    weight: float


def read_lines() -> tuple[list[tuple[str, str]], dict[str, str]]:
    """Each line with the name of its file, and the phrases whose `<names>` were spelled out."""
    lines, named = [], dict[str, str]()
    for path in sorted(SENTENCES.rglob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            line = re.sub(r"<(\w+)>(?! = )", lambda found: named[found[1]], line)
            if definition := re.fullmatch(r"<(\w+)> = (.*)", line):
                named[definition[1]] = f"{{{definition[2]}}}"
            elif line and not line.startswith("# "):
                lines.append((path.stem, line))
    return lines, named


def draw(line: str, dice: random.Random) -> str:
    while _CHOICE.search(line):
        line = _CHOICE.sub(lambda found: dice.choice(found[1].split("|")), line)
    return re.sub(r"\$[A-Z]+", lambda slot: _SLOTS[slot[0]], line)


def wordings(line: str, named: dict[str, str]) -> list[str]:
    """Some have a clause around them that changes nothing, as real sentences are longer."""
    dice = random.Random(line)
    drawn = sorted({draw(line, dice) for _ in range(WORDINGS)})
    for text in dice.choices(drawn, k=max(2, len(drawn) // 3)):
        if text.endswith(".") and len(text.split()) > 3:
            lead, tail = (draw(named[each], dice) for each in ("lead", "tail"))
            drawn.append(dice.choice([f"{lead} {text}", f"{text[:-1]}{tail}."]))
    return drawn


def spliced(lines: list[str]) -> Iterator[str]:
    """A version or a reference amid unrelated talk. Else any unknown wording would be a claim."""
    dice = random.Random(0)
    plain = [line for line in lines if not re.search(r"(?i)fix|releas|\$(?!C)", line)]
    for _ in range(SPLICES):
        first, second = (draw(dice.choice(plain), dice).split() for _ in range(2))
        named = draw("{|in|with|of|to|since|on|for|as|from|by|,} {$V|$V|$N}", dice)
        start, end = dice.randrange(len(first) + 1), dice.randrange(len(second) + 1)
        yield " ".join([*(word.rstrip(".!") for word in first[:start]), named, *second[end:]])


def run_ons(lines: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Two sentences as one, as people write them. It is of the second one's kind."""
    dice = random.Random(0)
    plain = [each for each in lines if not re.search(r"^!|[{]|\$(?!C)", each[1])]
    openings = [line.rstrip(".:!?") for kind, line in plain if kind == "other"]
    for kind, line in dice.choices(plain, k=RUN_ONS):
        yield kind, draw(f"{dice.choice(openings)}{{,|,|, but|, so| and| -}} {line}", dice)


def answers(kind: str, comment: list[Sentence]) -> Iterator[tuple[Label, Features, bool]]:
    for sentence in comment:
        for release in releases_in(sentence.words, is_ordinary=lambda _: True):
            found = mention_features(sentence, release.span, comment)
            version = release.versions[0]
            yield "fixed", found, version != _SLOTS["$V"]
            if version != _SLOTS["$V"]:
                yield "void", found, version == _SLOTS["$VOID"]
            if version in (_SLOTS["$FIX"], _SLOTS["$SOON"]):
                yield "promised", found, version == _SLOTS["$SOON"]
        for span in reference_spans(sentence.words):
            found, named = mention_features(sentence, span, comment), sentence.words[slice(*span)]
            yield "duplicate", found, named == _SLOTS["$DUP"]
            yield "tracked", found, named in (_SLOTS["$DUP"], _SLOTS["$TRACKED"])
            yield "pull", found, named == _SLOTS["$PULL"]
    if kind == "spliced":
        return
    # `$ANY` gets no weight, like a word never seen, so the words around it must decide.
    features = sentence_features(comment[-1]).items()
    found = {name: value for name, value in features if _SLOTS["$ANY"] not in name}
    yield "workaround", found, kind == "workaround"
    if _SLOTS["$SOON"] not in comment[-1].words:  # That is answered by the version.
        yield "unreleased", found, kind == "unreleased"


def fit(examples: list[Example]) -> dict[str, float]:
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([each.found for each in examples])
    names = vectorizer.get_feature_names_out()
    for _ in range(2):
        model = LogisticRegression(C=FLEXIBILITY, fit_intercept=False, max_iter=1000, tol=1e-5)
        model.fit(matrix, [each.answer for each in examples], [each.weight for each in examples])
        kept = abs(model.coef_[0]) >= SMALLEST_WEIGHT
        matrix, names, weights = matrix[:, kept], names[kept], model.coef_[0][kept]
    return dict(zip(names, weights, strict=True))


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def train() -> None:
    """Fit the weights to benchmarks/data/comments, and write them into the package."""
    examples: dict[Label, list[Example]] = defaultdict(list)
    table: dict[str, dict[str, str]] = defaultdict(dict)
    lines, named = read_lines()
    weighed = [
        (kind, text, len(texts) ** -0.7 * (STRESS if line.startswith("!") else 1))
        for kind, line in lines
        for texts in [wordings(line.removeprefix("!"), named)]
        for text in texts
    ]
    others = [line for kind, line in lines if kind == "other"]
    weighed += [("spliced", each, 0.2) for each in spliced(others)]
    weighed += [(kind, each, 0.25) for kind, each in run_ons(lines)]
    for kind, text, importance in weighed:
        comment = [each for block in read_blocks(text) for each in block.sentences]
        for label, found, answer in answers(kind, comment):
            examples[label].append(Example(found, answer, importance))
    for line in [*named.values(), *(line for _, line in lines)]:
        for word in classifier.tokens(re.sub(r"\$[A-Z]+", "", line).lower()):
            table.setdefault(word, {})  # Even one that weighs nothing is known not to be a name.
    for label in classifier.SURE:
        weights = fit(examples[label])
        for name, weight in weights.items():
            table[name][label] = f"{weight:.2f}"
        yes = sum(each.answer for each in examples[label])
        click.echo(f"{label}: {yes:,} of {len(examples[label]):,}; {len(weights):,} weights")
    with Path(str(classifier.WEIGHTS)).open("w", encoding="utf-8") as file:
        columns = ["feature", *classifier.SURE]
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(columns)
        for name, row in sorted(table.items()):
            cells = [name, *(row.get(label, "") for label in classifier.SURE)]
            writer.writerow(cells[: max(n for n, cell in enumerate(cells, 1) if cell)])


def read(row: dict[str, Any]) -> dict[str, Any]:
    """What is found in a comment, in the form of its labels."""
    now = datetime.now(UTC)
    comment = Comment(1, IssueRef.parse(row["url"]), row["text"], now, "maintainer")
    claims = read_claims([comment], Config(), now if row.get("closed") else None)
    versions = [each for claim in claims.fixes if claim.value for each in claim.value.versions]
    wanted = [each for each in versions if same_version(each, row["release"] or "")]
    originals = [claim.value.number for claim in claims.originals if claim.value]
    return {
        "release": row["release"] if wanted else next(iter(versions), None),
        "workaround": any(claim.value for claim in claims.workarounds),
        "original": originals[-1] if originals else None,
    }


@main.command()
@click.argument("data", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="Also list what was read wrongly, or missed.")
def score(data: tuple[Path, ...], misses: bool) -> None:
    """Read labelled comments.

    DATA is JSON Lines: the issue's `url`, the comment's `text`, `release` and `original` (or null),
    `workaround`, and `closed` if the issue was closed within a week of the comment.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in (line for path in data for line in path.read_bytes().splitlines()):
        row = json.loads(line)
        for key, found in read(row).items():
            right = found == row[key]
            counts[key].update(labelled=int(bool(row[key])), read=int(bool(found)))
            counts[key].update(right=int(bool(found) and right))
            if misses and not right:
                click.echo(f"{key}: {found}, not {row[key]}: {row['text']!r}")
    for key, count in counts.items():
        wrong = count["read"] - count["right"]
        click.echo(f"{key}: found {count['right']} of {count['labelled']}; {wrong} wrong")


if __name__ == "__main__":
    main()
