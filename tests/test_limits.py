"""Each limit on input in docs/limits.md gives a clear refusal, in a process with little memory.

The processes are forked, since starting Python for each would take most of a minute.
"""

import gzip
import http.client
import io
import json
import multiprocessing
import os
import resource
import signal
import socket
import sys
import zipfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from bot.cli import main
from bot.config.labeler import parse_labeler
from bot.files.history import MAX_RECORD
from bot.web.webhook import MAX_PAYLOAD_BYTES
from tests.processes import held_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

MB = 1_000_000
MEMORY = 500 * MB  # Beyond what the idle process has. Every bomb unpacks to twice that.
ISSUE = json.dumps({"repo": "a/b", "number": 1, "created_at": "2024-01-02T03:04:05Z", "title": "x"})
LAUGHS = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 11)
)


def run_capped(arguments, environment, folder, stdin):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(stdin)))
    os.dup2(os.open("errors", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), sys.stderr.fileno())
    held = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_DATA, (held + MEMORY,) * 2)
    main(arguments)


@pytest.fixture(scope="module")
def forks():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "bot.cli.serve", "bot.cli.replay", "bot.cli.check"])
    return context


@pytest.fixture
def started(forks, tmp_path):
    @contextmanager
    def started(*arguments, stdin=os.devnull, **settings):
        details = (arguments, os.environ | settings, tmp_path, stdin)
        process = forks.Process(target=run_capped, args=details)
        process.start()
        try:
            yield process
        finally:
            if process.is_alive():
                os.killpg(process.pid, signal.SIGKILL)
            process.join()

    return started


@pytest.fixture
def refusal(started, tmp_path):
    def refusal(*arguments, **options):
        with started(*arguments, **options) as process:
            process.join(60)
        message = (tmp_path / "errors").read_text()
        assert (process.exitcode, "Traceback" in message) == (2, False), message
        assert not (tmp_path / "tftriage.db").exists()
        return message

    return refusal


@pytest.fixture(scope="module")
def bombs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bombs")
    packed = gzip.compress(b" " * 10 * MB) * 100
    (folder / "bomb.gz").write_bytes(packed)
    with zipfile.ZipFile(folder / "nested.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bomb.gz", packed)
    with zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("crash.log", b" " * 10 * MB)
        archive.filelist *= 100  # A hundred members that share their data.
    with (folder / "sparse").open("wb") as file:
        file.truncate(300 * MB)
    with (folder / "sparser").open("wb") as file:
        file.truncate(2 * MEMORY)
    return folder


@pytest.mark.parametrize("name", ["bomb.gz", "bomb.zip", "sparse"])
@pytest.mark.parametrize("command", ["check", "extract"])
def test_a_report_that_is_too_large(refusal, bombs, command, name):
    assert f"{name}: larger than the limit of 200 MB" in refusal(command, str(bombs / name))


def test_the_longest_log_is_read_within_the_memory(started, tmp_path):
    filler = gzip.compress((b"=" * 999 + b"\n") * 1000)
    crash = gzip.compress("│ Error: the zone is 🔥\n╵\n".encode())
    (tmp_path / "long.gz").write_bytes(filler * 100 + crash + filler * 99)
    with started("extract", "long.gz") as process:
        process.join(120)
    assert process.exitcode == 0, (tmp_path / "errors").read_text()


def test_a_history_that_the_memory_cannot_hold(refusal, tmp_path):
    with (tmp_path / "history.jsonl").open("wb") as file:
        file.truncate(490 * MB)
    assert "too large for the memory" in refusal("import", "history.jsonl")


@pytest.mark.parametrize(("path", "name"), [("-", "standard input"), ("/dev/zero", "/dev/zero")])
def test_a_report_without_end(refusal, path, name):
    assert f"{name}: larger than the limit" in refusal("check", path, stdin="/dev/zero")


@pytest.mark.parametrize("name", ["bomb.gz", "bomb.zip", "nested.zip", "sparser"])
@pytest.mark.parametrize("command", ["import", "replay"])
def test_a_history_that_is_too_large(refusal, bombs, command, name):
    assert f"{name}: larger than the limit" in refusal(command, str(bombs / name))


@pytest.mark.parametrize(
    ("command", "record", "cause"),
    [
        ("import", lambda: ISSUE[:40], "cut short"),
        ("replay", lambda: ISSUE[:40], "cut short"),
        ("import", lambda: '{"labels": [' + "[]," * MAX_RECORD + "[]]}", "over the limit"),
    ],
)
def test_a_history_with_a_torn_or_endless_record(refusal, tmp_path, command, record, cause):
    (tmp_path / "history.jsonl").write_text(f"{ISSUE}\n{record()}\n{ISSUE}\n")
    message = refusal(command, "history.jsonl")
    assert "history.jsonl, line 2: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("# " + "x" * MB, "256 KiB|larger than the limit", id="size"),
        pytest.param("a: " + "[" * 100, "levels deep", id="nesting"),
        pytest.param(f"a: &a x\nb: [{'*a, ' * 1000}]", "aliases", id="aliases"),
        pytest.param(LAUGHS, "20,000 values", id="expansion"),
        pytest.param("a: &a [*a]", "levels deep", id="cycle"),
    ],
)
@pytest.mark.parametrize(
    "command", ["config check known/bomb.yml", "check crash.log --knowledge known"]
)
def test_a_yaml_bomb(refusal, tmp_path, command, text, cause):
    (tmp_path / "crash.log").write_text("It dies")
    (tmp_path / "known").mkdir()
    (tmp_path / "known/bomb.yml").write_text(text)
    message = refusal(*command.split())
    assert "bomb.yml" in message
    assert any(words in message for words in cause.split("|")), message


def test_a_pattern_that_would_never_end():
    labeler = parse_labeler("slow: '^(a|aa)+$'\nquick: a", "labeler.yml")
    result = labeler.apply("a" * 200 + "!", timeout=0.1)
    assert result.labels == ("quick",)
    assert result.problems == ("labeler.yml: the pattern for 'slow' is too slow",)


@pytest.fixture
def port():
    with held_port() as port:
        yield port


def test_a_payload_that_is_too_large_or_has_no_end(github, started, port):
    def post(headers, piece=b""):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as web:
            web.request("POST", "/webhook", headers=headers)
            with suppress(OSError):  # The server hangs up once it has had enough.
                for _ in range(2 * MEMORY // MB):
                    web.sock.sendall(piece)
            answer = web.getresponse()
            return answer.status, json.load(answer)["error"]

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    refused = (413, "the payload is over 25 MB")
    with started("web", GITHUB_WEBHOOK_SECRET="secret", HOST="127.0.0.1", PORT=str(port)):
        github.wait_for(listens, 60)
        assert post({"Content-Length": MAX_PAYLOAD_BYTES + 1}) == refused
        assert post({"Transfer-Encoding": "chunked"}, b"%x\r\n%s\r\n" % (MB, bytes(MB))) == refused
        assert post({"Content-Length": 0})[0] == 401
