"""An HTTP caller that repeats a request, under one idempotency key, until it has an answer."""

import threading
import time
import uuid

import httpx

from tests.chaos.app import TENANT

PATIENCE = 120


class Caller:
    def __init__(self, cluster):
        self.halted = threading.Event()
        self._complaints = cluster.complaints
        self._http = httpx.Client(
            base_url=f"http://127.0.0.1:{cluster.port}",
            headers={"Authorization": f"Bearer {cluster.key}", "Ecluse-Tenant": TENANT},
            timeout=30,
            trust_env=False,
        )

    def call(self, method, path, actor=None, key=None, **options):
        headers = {"Idempotency-Key": key or uuid.uuid4().hex} if method == "POST" else {}
        headers |= {"Ecluse-Actor": actor} if actor else {}

        def answer():
            try:
                response = self._http.request(method, path, headers=headers, **options)
            except httpx.TransportError:
                return None
            if response.status_code == 500:
                self._complaints.append(f"{method} {path} answered 500")
            return None if response.status_code in (429, 500, 503) else response

        return self.until(answer, f"an answer to {method} {path}")

    def json(self, method, path, actor=None, **options):
        response = self.call(method, path, actor, **options)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response.json()

    def until(self, check, what, every=0.2):
        deadline = time.monotonic() + PATIENCE
        while not (result := check()):
            if self.halted.wait(every) or time.monotonic() > deadline:
                raise TimeoutError(f"gave up waiting for {what}")
        return result

    def close(self):
        self._http.close()
