"""A Chat Completions server on loopback, which answers as a test tells it."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

KEY = "the-judges-key"
NONE = {"candidate": None, "probability": 0, "quotes": []}

EARLIER = (
    "Bucket tags vanish after an update",
    "After any change to a `demo_bucket`, its `tags` vanish, and the next plan adds them again.",
)
LATER = (
    "Bucket tags vanish when versioning is enabled",
    "I enabled versioning on a `demo_bucket`. The update removed all its `tags`, as @ann saw.",
)
QUOTES = ["removed all its `tags`, as @ann saw", "the next plan adds them again"]
FIRST = {"candidate": 1, "probability": 0.9, "quotes": QUOTES}


class FakeJudge(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = FIRST  # Or a function of the question; a string is sent as it is.
        self.fault = None  # A status, or a key of `_Handler.do_POST`'s faults.
        self.bodies, self.headers = [], []
        self.closing = Event()

    @property
    def questions(self):
        return [json.loads(body)["messages"][-1]["content"] for body in self.bodies]


def titles_in(question):
    return re.findall(r"^Title: (.*)", question, re.MULTILINE)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        judge = self.server
        judge.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
        judge.headers.append(self.headers)
        answer = judge.answer(judge.questions[-1]) if callable(judge.answer) else judge.answer
        faults = {
            None: lambda: self._complete(answer if isinstance(answer, str) else json.dumps(answer)),
            "refusal": lambda: self._complete(None),
            "silence": judge.closing.wait,
            "hang-up": lambda: None,
            "a page": lambda: self._send(200, "<html>"),
            "too long": lambda: self._complete(" " * 1_000_001),
        }
        echo = json.dumps({"error": {"message": f"Wrong: {self.headers['Authorization']}"}})
        faults.get(judge.fault, lambda: self._send(judge.fault, echo))()

    def _complete(self, content):
        usage = {"prompt_tokens": 400, "completion_tokens": 30}
        self._send(
            200, json.dumps({"choices": [{"message": {"content": content}}], "usage": usage})
        )

    def _send(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def judge(monkeypatch, isolated_settings):
    """Ask for it before any fixture that reads the settings."""
    with FakeJudge() as fake:
        Thread(target=fake.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("TFTRIAGE_JUDGE_URL", fake.url)
        monkeypatch.setenv("TFTRIAGE_JUDGE_MODEL", "stand-in")
        monkeypatch.setenv("TFTRIAGE_JUDGE_KEY", KEY)
        yield fake
        fake.closing.set()
        fake.shutdown()
