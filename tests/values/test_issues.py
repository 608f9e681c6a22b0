import pytest

from bot.errors import BadInputError
from bot.values.components import component_of
from bot.values.issues import IssueRef, repository_name


@pytest.mark.parametrize(
    "text",
    [
        "#12",
        "acme/widgets#12",
        "ACME/Widgets#12",
        "https://github.com/acme/widgets/issues/12",
        "https://github.com/acme/widgets/issues/12#issuecomment-5",
        "https://git.example.com/acme/widgets/pull/12/files",
    ],
)
def test_every_spelling_names_the_same_issue(text):
    assert {IssueRef.parse(text, here="acme/widgets")} == {IssueRef("acme/widgets", 12)}


@pytest.mark.parametrize("text", ["", "12", "#12", "a/b#0", "a/b#12x", "a/..#1", "a/b#99999999999"])
def test_anything_else_is_refused(text):
    with pytest.raises(BadInputError, match="not an issue"):
        IssueRef.parse(text)


@pytest.mark.parametrize("text", ["widgets", "a/b/c", "a/..", "a/b?x", "../b"])
def test_a_repository_name_cannot_change_a_request_path(text):
    with pytest.raises(BadInputError, match="OWNER/NAME"):
        repository_name(text)


def test_a_repository_builds_the_component_in_its_name():
    names = ["h/terraform", "o/opentofu", "h/terraform-provider-google-beta", "m/terraform-aws-vpc"]
    assert [component_of(name) for name in names] == ["core", "opentofu", "google-beta", None]
