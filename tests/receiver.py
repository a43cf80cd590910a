"""A webhook's receiver, on this machine."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers["content-length"])
        if len(body := self.rfile.read(length)) < length:  # Its sender was killed meanwhile.
            return
        status = self.server.status
        self.server.calls.append((status, dict(self.headers), body))
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Set-Cookie", "session=private; Path=/")
        self.end_headers()

    def log_message(self, *_): ...


class _Server(HTTPServer):
    request_queue_size = 100


@contextmanager
def receiving():
    """Gives a server that answers with its `status`, and lists its `calls`."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.calls, server.status = [], 204
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
