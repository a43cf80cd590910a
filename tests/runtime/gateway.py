"""Stands before Temporal as Temporal Cloud does: it wants a key, and refuses the health call."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc

KEY = "good-key"


class Gateway(grpc.GenericRpcHandler):
    """Fails each method in `outages` once. `polls` holds the long polls that are open."""

    def __init__(self, channel):
        self.channel, self.outages, self.polls = channel, set(), set()

    def service(self, call):
        def relay(request, context):
            method = call.method.rpartition("/")[2]
            if dict(call.invocation_metadata).get("authorization") != f"Bearer {KEY}":
                context.abort(grpc.StatusCode.UNAUTHENTICATED, "Jwt is expired")
            if call.method.startswith("/grpc.health") or method in self.outages:
                self.outages.discard(method)
                context.abort(grpc.StatusCode.PERMISSION_DENIED, "Request unauthorized")
            send = self.channel.unary_unary(call.method)
            answer = send.future(request, timeout=min(context.time_remaining(), 600))
            context.add_callback(answer.cancel)
            if method.startswith("Poll"):
                self.polls.add(answer)
                answer.add_done_callback(self.polls.discard)
            try:
                return answer.result()
            except grpc.FutureCancelledError:
                return b""
            except grpc.RpcError as error:
                context.set_trailing_metadata(error.trailing_metadata())
                context.abort(error.code(), error.details())

        return grpc.unary_unary_rpc_method_handler(relay)


@contextmanager
def gateway(address, certificate):
    pair = certificate.with_suffix(".key").read_bytes(), certificate.read_bytes()
    with grpc.insecure_channel(address) as channel, ThreadPoolExecutor(1200) as threads:
        server = grpc.server(threads, [handler := Gateway(channel)])
        port = server.add_secure_port("127.0.0.1:0", grpc.ssl_server_credentials([pair]))
        handler.settings = {
            "TEMPORAL_ADDRESS": f"127.0.0.1:{port}",
            "TEMPORAL_API_KEY": KEY,
            "TEMPORAL_TLS_SERVER_CA_CERT_PATH": str(certificate),
        }
        server.start()
        try:
            yield handler
        finally:
            server.stop(None).wait()
