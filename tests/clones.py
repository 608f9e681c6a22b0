"""Small Go repositories with a history, and git's own HTTP backend to serve them on loopback."""

import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.crashes import PROVIDER

PATH = "internal/widget/gateway.go"
CRASHED = "\tname := config.Network.Name"
BUGGY = f"{CRASHED}\n\treturn name"
GUARDED = f'\tif config.Network == nil {{\n\t\treturn ""\n\t}}\n{BUGGY}'
REWRITTEN = "\tname := lookUp(config)\n\treturn name"


def gateway(body):
    """The body starts on line 52, where `tests.crashes.trace` has its fault."""
    head = "package widget\n" + "\n" * 49
    return f"{head}func expandGateway(config *Config) string {{\n{body}\n}}\n"


class History:
    """Starts with the crashing release, 1.2.3."""

    def __init__(self, folder, body=BUGGY, tag="v1.2.3"):
        self.folder, self._time = folder, 1_700_000_000
        folder.mkdir(parents=True)
        self.git("init", "-q", "-b", "main", "--template=")
        self.commit("Begin", body, tag, files={"go.mod": f"module github.com/{PROVIDER}\n"})

    def git(self, *arguments):
        self._time += 60
        who = {"NAME": "Test", "EMAIL": "test@example.com", "DATE": f"{self._time} +0000"}
        names = {f"GIT_{r}_{k}": v for r in ("AUTHOR", "COMMITTER") for k, v in who.items()}
        environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", **names}
        command = ["git", "-C", self.folder, *arguments]
        return subprocess.check_output(command, env=environment, text=True).strip()

    def commit(self, message, body=None, tag=None, *, path=PATH, files=()):
        for name, text in {**({path: gateway(body)} if body else {}), **dict(files)}.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        if tag:
            self.git("tag", tag)
        return self.git("rev-parse", "HEAD")


class GitServer(ThreadingHTTPServer):
    """Serves one history under any name. While `stalled` is set, it answers nothing."""

    def __init__(self, history):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.history, self.url = history, f"http://127.0.0.1:{self.server_port}"
        self.logins, self.fetches = set(), 0
        self.stalled, self.closed = False, threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def exchange(self):
        server = self.server
        if server.stalled:
            server.closed.wait()
            return
        server.logins.add(self.headers["Authorization"])
        server.fetches += self.command == "GET"
        path, _, query = self.path.partition(".git")[2].partition("?")
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "PATH_TRANSLATED": f"{server.history.folder}/.git{path}",
            "REQUEST_METHOD": self.command,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        answer = subprocess.check_output(
            ["git", "-c", "uploadpack.allowFilter=true", "http-backend"],
            input=self.rfile.read(int(self.headers.get("Content-Length", 0))),
            env=environment,
        )
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer)

    do_GET = do_POST = exchange  # noqa: N815

    def log_message(self, *_):
        pass
