from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from bot.github.api import Api


class OldProxy(BaseHTTPRequestHandler):
    """It answers once on each connection, and hangs up only when more arrives."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Keep-Alive", "timeout=5")
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")
        self.rfile.read(1)

    def log_message(self, *_):
        pass


def test_a_connection_through_an_http_1_0_proxy_is_not_used_twice():
    with ThreadingHTTPServer(("127.0.0.1", 0), OldProxy) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        with closing(Api(f"http://127.0.0.1:{server.server_port}")) as api:
            statuses = [api.get("/meta").status for _ in range(3)]
        server.shutdown()
    assert statuses == [200] * 3
