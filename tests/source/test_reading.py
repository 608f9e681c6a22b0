from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.extract import extract_facts
from bot.source import Clone, SourceError, read_source
from bot.source.checks import prevents
from bot.source.golang import Function, find_function
from bot.source.mending import Place, follow, mend_of
from bot.values.source import Change
from tests.clones import BUGGY, GUARDED, PATH, REWRITTEN, History
from tests.crashes import PROVIDER, crash

REPORT = crash("Gateway")


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "clone")


def read(history, text=REPORT):
    return read_source(Clone.open(history.folder), extract_facts(text))


def test_the_line_is_found_only_in_the_build_that_crashed(history):
    history.git("tag", "v1.3.0-dev")
    source = read(history)
    assert (source.repo, source.tag, source.path, source.line) == (PROVIDER, "v1.2.3", PATH, 52)
    assert source.fix is source.suspect is None
    for other in (
        REPORT.replace(":52", ":5"),
        REPORT.replace("acme/", "fork/"),
        REPORT.replace("internal/widget", "other/widget"),
        REPORT.replace("_v1.2.3_x5", ""),
        crash("Gateway", "1.2.4"),
        crash("Gateway", "1.3.0-dev"),
    ):
        assert read(history, other) is None


def test_a_check_of_the_faulting_value_is_a_fix_and_needs_no_words(history):
    history.commit("Rename", BUGGY.replace("name", "title"), "v1.2.4")
    fix = history.commit("Tidy (#7)", GUARDED.replace("name", "title"))
    assert read(history).fix == Change(fix, 7, ())
    history.commit("Try", tag="v1.3.0-rc1")
    history.commit("Release", tag="v1.3.0")
    history.commit("Release", tag="v1.4.0")
    assert read(history).fix == Change(fix, 7, ("1.3.0",))


@pytest.mark.parametrize("where", ["nowhere", "message", "merge", "changelog"])
def test_a_changed_line_is_a_fix_when_something_speaks_of_a_crash(history, where):
    said = {where: "Fix a panic"}
    history.git("switch", "-qc", "topic")
    squashed = "Rework\n\n* One\n* Two\n* Fix a panic\n* Four"
    fix = history.commit(said.get("message", squashed), REWRITTEN)
    history.git("switch", "-q", "main")
    merge = f"Merge pull request #12 from a/b\n\n{said.get('merge', 'Tidy')}"
    history.git("merge", "-q", "--no-ff", "-m", merge, "topic")
    changelog = f"* {said.get('changelog', 'Tidy')} (#12)\n* Fix a crash (#123)\n"
    history.commit("Release", tag="v1.2.4", files={"CHANGELOG.md": changelog})
    assert read(history).fix == (None if where == "nowhere" else Change(fix, 12, ("1.2.4",)))


def test_neither_another_crash_in_the_function_nor_a_reverted_fix_counts(history):
    other = "\tif other == nil {\n\t\treturn\n\t}\n"
    history.commit("Fix a panic", other + BUGGY, "v1.2.4")
    history.commit("Fix a panic", other + GUARDED)
    history.commit("Revert", other + BUGGY, "v1.2.5")
    assert read(history).fix is None


def test_backports_are_found_by_content_through_a_move(tmp_path):
    history = History(tmp_path / "clone", tag="v1.1.0")
    history.commit("Release", tag="v1.2.3")
    history.git("mv", "internal", "pkg")
    history.commit("Move")
    history.commit("Fix", GUARDED, "v1.3.0", path="pkg/widget/gateway.go")
    for base, tag in (("v1.1.0", "v1.1.1"), ("v1.2.3", "v1.2.4")):
        history.git("switch", "-qd", base)
        history.commit("Backport", GUARDED, tag)
    assert read(history).fixed_in == ("1.1.1", "1.2.4", "1.3.0")


def test_the_suspect_brought_the_line_in_the_reporters_own_release(tmp_path):
    history = History(tmp_path / "clone", REWRITTEN, "v1.2.2")
    brought = history.commit("Read the network (#5)", BUGGY, "v1.2.3")
    history.commit("Release", tag="v1.2.4")
    assert read(history).suspect == Change(brought, 5, ("1.2.3",))
    assert read(history, crash("Gateway", "1.2.4")).suspect is None


def test_a_line_that_only_moved_has_no_suspect(tmp_path):
    history = History(tmp_path / "clone", REWRITTEN, "v1.2.1")
    history.commit("Add", tag="v1.2.2", files={"a/old.go": f"func old() {{\n{BUGGY}\n}}\n"})
    history.commit("Inline", BUGGY, "v1.2.3", files={"a/old.go": ""})
    assert read(history).suspect is None


def test_a_reports_words_never_reach_git(history, monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_DIR", str(tmp_path))
    clone, facts = Clone.open(history.folder), extract_facts(REPORT)
    panic, written = facts.panics[0], tmp_path / "written"
    for odd in (f"--output={written}", "HEAD", "v1.2.3^{}", "../../gateway.go", ":(glob)**", "(["):
        for changed in (
            replace(panic, package=odd),
            replace(panic, frames=(replace(panic.frames[0], file=odd),)),
            replace(panic, frames=(replace(panic.frames[0], function=odd),)),
        ):
            assert read_source(clone, replace(facts, panics=(changed,))) is None
        assert read_source(clone, replace(facts, providers={"demo": odd})) is None
    assert read_source(clone, facts)
    assert not written.exists()


def test_an_unfit_clone_is_named_with_the_cause(history, tmp_path, monkeypatch):
    history.commit("More")
    url = history.folder.as_uri()
    history.git("clone", "-q", "--depth=1", url, tmp_path / "shallow")
    history.git("clone", "-q", "--bare", "--no-tags", url, tmp_path / "bare")
    for folder, cause in {
        "absent": "not a folder",
        "clone/internal": "not the top folder of a git clone",
        "shallow": "shallow clone",
        "bare": "no tags",
    }.items():
        with pytest.raises(SourceError, match=cause):
            Clone.open(tmp_path / folder)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SourceError, match="needs git"):
        Clone.open(history.folder)


def test_functions_are_told_apart_by_receiver_and_end_outside_strings():
    go = "func (a *A) Get() {\n\tx := `\n}\n`\n}\nfunc (b B[T]) Get() { y() }\nfunc Get() {\n}\n"
    spans = {
        name: (found.start, found.text.count("\n")) if (found := find_function(go, name)) else None
        for name in ("p.(*A).Get", "p.B.Get", "p.Get", "p.Caller.Get", "p.(*C).Get")
    }
    assert list(spans.values()) == [(1, 4), (6, 0), (7, 1), (7, 1), None]


@pytest.mark.parametrize(
    ("check", "line", "message", "expected"),
    [
        ("if a.b != nil {", "x = *a.b", "nil pointer dereference", True),
        ("if a.b != nil {", "f(a.b)", "nil pointer dereference", False),
        ("if b == nil {", "x = a.b.c", "nil pointer dereference", False),
        ("if a == nil {", "x = a.b[0]", "index out of range", False),
        ("if len(a.b) > 0 {", "x = a.b[0]", "index out of range", True),
        ('if v, ok := m["k"].(int); ok {', 'x = m["k"].(int)', "interface conversion", True),
    ],
)
def test_a_check_must_fit_both_the_value_and_the_fault(check, line, message, expected):
    assert prevents(Function(1, check).code, Function(1, line).code[0], message) is expected


_LINES = ["\tif a == nil {", "\t\treturn", "\t}", "\tb := a.c", "\t// `", '\ts := "', "\t/*", ""]
_FUNCTIONS = st.lists(st.sampled_from(_LINES), max_size=8).map(
    lambda lines: find_function("\n".join(["func f() {", *lines, "}"]), "p.f")
)


@given(_FUNCTIONS, _FUNCTIONS)
def test_a_line_follows_itself_and_a_mend_tells_two_versions_apart(before, after):
    for at in range(len(before.code)):
        place = Place(before, at)
        assert follow(place, before) == place
        mend = mend_of(place, after)
        assert not mend or (mend.is_in(after) and not mend.is_in(before))
