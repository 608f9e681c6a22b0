"""Echoed text is rendered, and searched for what GitHub would act on."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.plan import inert
from bot.plan.comment import write_comment
from bot.values.facts import Diagnostic
from bot.values.matches import Quote, Reason, Resolution
from tests.plan.samples import FACTS, PANIC, config, findings, match

PIECES = [
    *("@octocat", "@org/team", "#12", "GH-12", "a/b#3", "fixes #4", "Duplicate of", "duplicate"),
    *("of", "https://example.test/x", "www.example.test", "a@example.test", "deadbeef0", ":eyes:"),
    *("[x](y)", "![x](y)", "[x]: y", "<b>", "<!--", "-->", "<!-- tftriage:reply -->", "&#64;a"),
    *("`", "``", "```", "~~~", "\\", "*", "_", "~~", "$", "|", "# ", "> ", "- ", "1. ", "---", "="),
    *(
        " ",
        "    ",
        "\t",
        "\n",
        "\n\n",
        "\r",
        "\x1b[31m",
        "\u202e",
        "\u200b",
        "\u2028",
        "\0",
        "word",
    ),
]
hostile = st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=30)
ACTS = re.compile(r"[@#$]|://|www\.|GH-\d|\b[0-9a-f]{7,}\b|:\w+:", re.IGNORECASE)


def rendered(markdown):
    for block in MarkdownIt().enable(["table", "strikethrough"]).parse(markdown):
        yield from block.children or [block]


@settings(max_examples=400)
@given(hostile, hostile)
def test_nothing_that_a_reply_echoes_can_act(one, other):
    panics = (replace(PANIC, culprit=one), replace(PANIC, culprit=None, component=other))
    facts = replace(FACTS, core_version=one, providers={"demo": other, one: "1"}, panics=panics)
    resolution = Resolution("closed", fixed_in=(one,), workaround=Quote(f"do {one}", other, other))
    shown = match(title=one, reasons=(Reason("same", other),), resolution=resolution)
    bare = replace(facts, panics=(), errors=(Diagnostic(one),))
    for each in (facts, bare):
        body = write_comment(findings(shown, facts=each, secrets=(other,)), config())
        tokens = list(rendered(body))

        links = [token.attrs["href"] for token in tokens if token.type == "link_open"]
        assert links == ["https://redirect.github.com/acme/terraform-provider-demo/issues/7"] * 2
        prose = "\n".join(token.content for token in tokens if token.type == "text")
        assert not ACTS.search(prose.replace("#7", "", 1))
        kinds = {token.type for token in tokens}
        assert not kinds & {"html_inline", "html_block", "image", "heading_open", "table_open"}
        assert not re.search(r"duplicate\s+of|<!-- tftriage:", body, re.IGNORECASE)
        assert not re.search("[\0\r\x1b\u202e\u200b\u2028]", body)
        assert prose.endswith("with \n.")  # No code block was left open to swallow the footer.


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Can't plan (again), on v1.2.3!", "Can't plan (again), on v1.2.3!"),
        ("`aws_vpc` crashes, cc @a @b", "`aws_vpc` crashes, cc `@a @b`"),
        ("got <nil> in a`b", "got `<nil>` in ``a`b``"),
        ("see www...", "see `www...`"),
        (f"@a{'`' * 90}b", f"{'`' * 11}@a{'`' * 10}b{'`' * 11}"),
        ("Ошибка в плане", "Ошибка в плане"),
        ("word " * 100, f"{'word ' * 27}wo..."),
    ],
)
def test_plain_words_stay_plain(text, expected):
    assert inert.line(text) == expected


def test_a_passage_keeps_its_lists_and_code():
    text = "Either:\n- set `a = 1`\n- or run\n\n```sh\nterraform apply -refresh=false\n```"
    assert inert.passage(text) == text


def test_punctuation_is_not_copied_with_a_flag():
    assert inert.passage("Pass -lock=false, or -refresh=false.") == (
        "Pass `-lock=false`, or `-refresh=false`."
    )


def test_a_dash_between_words_stays_outside_their_code():
    assert inert.line("- `a_b` - fix it") == "`- a_b` - fix it"
