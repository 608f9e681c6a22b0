import re
from pathlib import Path

import pytest

from bot.config import Config, parse_config
from bot.errors import BadInputError

DOCS = Path(__file__).parents[2] / "docs"


def test_the_defaults_comment_and_label_and_lock_nothing():
    config = parse_config("# nothing yet\n", "c.yml")
    assert config == Config()
    assert (config.reply.enabled, config.labels.enabled, config.lock.enabled) == (True, True, False)


def test_reads_values_as_people_write_them():
    config = parse_config(
        """
        issue_labeler: ./.github/labeler.yml
        labels:
          crash: null
          rules: [{label: 404, versions: {aws: 4.10, core: 1.x, demo: 2}}]
        messages: {released: "Out in {version}: `a {{ }}`"}
        """,
        "c.yml",
    )
    assert config.issue_labeler == (".github/labeler.yml",)
    assert config.labels.crash is None
    [rule] = config.labels.rules
    assert rule.label == "404"
    assert rule.versions == {"aws": "==4.10.*", "core": "==1.*", "demo": "==2.*"}
    assert config.messages.released.format(version="1.0") == "Out in 1.0: `a { }`"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("lock:\n  dayz: 3", "c.yml:2: lock.dayz: unknown key; did you mean 'days'?"),
        ("lock: {days: -1}", "lock.days: should be greater than or equal to 0"),
        ("lock: {reason: bored}", "lock.reason: should be 'resolved'"),
        ("also_search: [terraform]", "also_search[0]: 'terraform' is not a repository"),
        ("also_search: [a/a, a/b, a/c, a/d, a/e, a/f]", "at most 5 items"),
        ("issue_labeler: ../x.yml", "issue_labeler: write a file's path from the repository's"),
        ("issue_labeler: x.json", "must end in .yml or .yaml"),
        ("component: terraform", "component: Terraform itself is called core"),
        (f"labels: {{crash: {'x' * 51}}}", "labels.crash: a label's name is one line of 1 to 50"),
        ("labels: {crash: false}", "crash takes a label's name, or null to turn it off"),
        ("labels: {rules: [{label: a}]}", "labels.rules[0]: a rule needs one of"),
        ("labels: {rules: [{label: a, versions: {aws: new}}]}", "'new' is not a range of versions"),
        ("commands: {disabled: [lable]}", "commands.disabled[0]: should be 'label'"),
        ("messages: {released: 'In {verison}'}", "placeholder 'verison': it takes {version}"),
        ("messages: {released: '{version.__class__}'}", "unknown placeholder"),
        ("messages: {released: '{version:>99}'}", "unknown placeholder"),
        ("messages: {known: 'a { b'}", "messages.known: has an unmatched brace"),
        ("messages: {known: ''}", "messages.known: cannot be empty"),
        ("messages: {known: 'Possible Duplicate  of:'}", 'GitHub acts on the words "duplicate of"'),
        ("messages: {footer: '<!-- tftriage:lock -->'}", "how the bot marks its own comments"),
    ],
)
def test_a_wrong_setting_is_named(text, expected):
    with pytest.raises(BadInputError, match=re.escape(expected)):
        parse_config(text, "c.yml")


def test_every_default_passes_its_own_check():
    assert Config.model_validate(Config().model_dump()) == Config()


def _keys(settings, prefix=""):
    for key, value in settings.items():
        nested = isinstance(value, dict) and value
        yield from _keys(value, f"{key}.") if nested else [f"{prefix}{key}"]


def test_the_manual_names_every_setting():
    manual = (DOCS / "configuration.md").read_text()
    assert [key for key in _keys(Config().model_dump()) if f"`{key}`" not in manual] == []


@pytest.mark.parametrize("page", ["configuration.md", "first-week.md", "migrating.md"])
def test_the_manuals_examples_are_valid(page):
    examples = re.findall(r"```yaml\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert examples
    assert all(parse_config(example, page) != Config() for example in examples)
