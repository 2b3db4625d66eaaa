import argparse
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.pipeline.sandbox import lineage_page

HELP = "Serve dbt's lineage site for this warehouse, to this machine only."
EXAMPLE = "evalhouse docs --port 8080"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8080, help="default: 8080; 0 picks a free one")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save it as one HTML file instead")


def run(arguments: argparse.Namespace) -> int:
    page = lineage_page(arguments.warehouse)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path.partition("?")[0] not in ("/", "/index.html"):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)

    try:
        if arguments.output:
            arguments.output.write_bytes(page)
            return 0
        with ThreadingHTTPServer(("127.0.0.1", arguments.port), Handler) as server, suppress(KeyboardInterrupt):
            print(f"Serving at http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True)
            server.serve_forever()
    except (OSError, OverflowError) as error:
        raise EvalhouseError(str(error)) from None
    return 0
