"""Each sample stands beside the facts that it states. A new format is a new sample."""

import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.extract import extract_facts
from bot.files.unpacking import decode
from tests.extract.damage import LAYERS, coloured, each_line, wrapped

SAMPLES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "samples").glob("*.txt"))
}
DAMAGES = {name: damage for layer in LAYERS for name, damage in layer.items()}
STACKS = ["provider-crash", "log-0.12", "core-1.5", "core-opentofu", "repanic", "stack-overflow"]


def damaged(name, *damages):
    title, _, body = SAMPLES[name].partition("\n")
    for damage in damages:
        body = damage(body)
    return f"{title}\n{body}"


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_gives_the_facts_beside_it(name):
    expected = (Path(__file__).parent / "samples" / f"{name}.json").read_text(encoding="utf-8")
    assert extract_facts(SAMPLES[name]).as_json() == json.loads(expected)


@pytest.mark.parametrize("damage", DAMAGES)
def test_each_damage_leaves_the_facts_alone(damage):
    for name, clean in SAMPLES.items():
        assert extract_facts(damaged(name, DAMAGES[damage])) == extract_facts(clean), name


@settings(max_examples=400)
@given(
    name=st.sampled_from(list(SAMPLES)),
    layers=st.tuples(*(st.none() | st.sampled_from(list(layer)) for layer in LAYERS)),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
    packed=st.booleans(),
)
def test_stacked_damage_in_any_encoding_leaves_the_facts_alone(name, layers, encoding, packed):
    data = damaged(name, *(DAMAGES[layer] for layer in layers if layer)).encode(encoding)
    text = decode(gzip.compress(data) if packed else data, name)
    assert extract_facts(text) == extract_facts(SAMPLES[name])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_log_with_colours_on_every_line_is_text(encoding):
    text = damaged("library-only", coloured("\x1b")) + "Montréal"
    assert extract_facts(decode(text.encode(encoding), "log")) == extract_facts(text)


@pytest.mark.parametrize("escape", "←␛\ufffd")
@pytest.mark.parametrize("code_page", ["cp1251", "cp437", "latin-1"])
def test_colours_that_were_read_in_the_wrong_code_page_leave_the_facts_alone(escape, code_page):
    text = damaged("core-1.1.0", coloured(escape)).encode().decode(code_page)
    assert extract_facts(text) == extract_facts(SAMPLES["core-1.1.0"])


@pytest.mark.parametrize("name", STACKS)
@pytest.mark.parametrize(
    "damage",
    [wrapped(72), wrapped(80), lambda text: " ".join(text.split()), each_line("my-stack  {}")],
    ids=["72 columns", "80 columns", "one line", "cdktf"],
)
def test_a_stack_survives_the_loss_of_its_lines(name, damage):
    assert extract_facts(damaged(name, damage)).panics == extract_facts(SAMPLES[name]).panics


def test_links_that_a_browser_copied_into_a_stack_are_undone():
    text = SAMPLES["frames-only"].replace(":58", ":[58](https://ci.example/runs/1#step:6:59)")
    assert extract_facts(text) == extract_facts(SAMPLES["frames-only"])


@settings(max_examples=200)
@given(st.lists(st.sampled_from("\n".join(SAMPLES.values()).split("\n")) | st.text(), max_size=25))
def test_any_mixture_of_lines_is_read_without_failing(lines):
    facts = extract_facts("\n".join(lines))
    assert json.dumps(facts.as_json(), ensure_ascii=False).encode()
    assert facts.crashed or not facts.panics
