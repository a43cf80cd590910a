"""Receivers that never answer, or whose certificate is from a private authority."""

import json
import socket
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.approvals.company import Company, manager
from tests.servers import eventually


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.events.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_): ...


@pytest.fixture
def receiver(tls):
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.socket, server.events = tls.wrap_socket(server.socket, server_side=True), []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_silent_receivers_hold_up_no_other_tenant(new_site, receiver, certificate):
    with new_site("sqlite") as site, ExitStack() as sockets:
        site.settings |= {"ECLUSE_WEBHOOK_NETWORKS": "127.0.0.1/32", "ECLUSE_LEASE_SECONDS": "10"}
        site.worker(SSL_CERT_FILE=str(certificate))
        silent = sockets.enter_context(socket.create_server(("127.0.0.1", 0), backlog=500))
        client = site.client()
        healthy, *others = (Company(site, client).hire() for _ in range(11))
        healthy.webhooks.create(f"https://127.0.0.1:{receiver.server_port}/")
        for company in others:
            for _ in range(20):
                company.webhooks.create(f"http://127.0.0.1:{silent.getsockname()[1]}/")
        for company in others:
            company.publish(manager())
            company.submit()
        for _ in range(200):
            sockets.enter_context(silent.accept()[0])
        id = healthy.start(manager())
        assert eventually(lambda: receiver.events)[0]["approval_id"] == id
        # It did not have to wait for a single one of them to time out.
        assert {hook.failures for one in others for hook in one.webhooks.list().items} == {0}
