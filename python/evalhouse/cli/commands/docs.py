import argparse
import threading
from contextlib import suppress
from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.pipeline.sandbox import lineage_page
from evalhouse.present.loopback import Reply, serving_on_loopback

HELP = "Serve dbt's lineage site for this warehouse, to this machine only."
EXAMPLE = "evalhouse docs --port 8080"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8080, help="default: 8080; 0 picks a free one")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save it as one HTML file instead")


def run(arguments: argparse.Namespace) -> int:
    page = lineage_page(arguments.warehouse)
    if arguments.output:
        try:
            arguments.output.write_bytes(page)
        except OSError as error:
            raise EvalhouseError(str(error)) from None
        return 0

    def answer(path: str, query: str) -> Reply | None:
        return Reply(page) if path in ("/", "/index.html") else None

    with serving_on_loopback(answer, arguments.port) as address, suppress(KeyboardInterrupt):
        print(f"Serving at {address} until Ctrl-C.", flush=True)
        threading.Event().wait()
    return 0
