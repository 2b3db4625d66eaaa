"""An HTTP server for this machine alone."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import NamedTuple

from evalhouse.errors import EvalhouseError

# With any port, as a tunnel may have another.
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_SECONDS_TO_STOP = 0.1


class Reply(NamedTuple):
    body: bytes
    type: str = "text/html"


# From a request's path and query to its reply, or to None if there is no such page.
Answer = Callable[[str, str], Reply | None]


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 64
    answer: Answer


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 60

    def handle(self) -> None:
        # A tab may close before its reply.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        # A web site that points its own name at 127.0.0.1 could otherwise read the pages from a visitor's browser.
        if not _LOOPBACK_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, explain="Open this page as localhost or 127.0.0.1")
        elif (reply := self.server.answer(path, query)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", f"{reply.type}; charset=utf-8")
            self.send_header("Content-Length", str(len(reply.body)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            self.wfile.write(reply.body)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def serving_on_loopback(answer: Answer, port: int) -> Iterator[str]:
    """Answers in background threads, and yields the address. Port 0 is any free one."""
    try:
        server = _Server(("127.0.0.1", port), _Handler)
    except (OSError, OverflowError) as error:
        reason = error.strerror if isinstance(error, OSError) else "A port is from 0 to 65535"
        raise EvalhouseError(f"Can't serve on port {port}. {reason}. Name another, or 0 for any free one.") from None
    server.answer = answer
    with server:
        threading.Thread(target=server.serve_forever, args=[_SECONDS_TO_STOP], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()
