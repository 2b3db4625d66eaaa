"""Processes that take requests on stdin and reply on stdout, one JSON object a line."""

import gc
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from evalhouse.errors import DbtError, EvalhouseError

Message = dict[str, Any]


def child_environment() -> dict[str, str]:
    """Ours, less the settings that the user has for dbt projects of their own."""
    return {
        **{k: v for k, v in os.environ.items() if not k.startswith("DBT_") or k.startswith("DBT_ENV_")},
        "PYTHONPATH": os.pathsep.join(str(Path(entry).resolve()) for entry in sys.path if entry),
        # dbt would load those settings from any `.env` file above its folder.
        "PYTHON_DOTENV_DISABLED": "1",
        "DO_NOT_TRACK": "1",
        "GX_ANALYTICS_ENABLED": "false",
    }


class Worker:
    """Starts a module that calls `Server.serve`. It ends when it is closed, or when this process does."""

    def __init__(self, module: str) -> None:
        self._module, self._parent = module, os.getpid()
        self._log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            env=child_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            # Out of reach of a terminal's Ctrl-C, which is for this process to act on.
            start_new_session=True,
        )

    @property
    def is_usable(self) -> bool:
        return self._parent == os.getpid() and self._process.poll() is None

    def send(self, **request: Any) -> None:
        # If it has died, `receive` says why.
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=self._process.stdin, flush=True)

    def receive(self) -> Message:
        assert self._process.stdout is not None
        if not (line := self._process.stdout.readline()):
            code, _ = self._process.wait(), self._log.seek(0)
            raise EvalhouseError(f"{self._module} stopped with exit code {code}. {self._log.read()[-2000:]}")
        message: Message = json.loads(line)
        if "error" in message:
            raise DbtError(message["error"][:4000])
        return message

    def ask(self, **request: Any) -> Message:
        self.send(**request)
        return self.receive()

    def rest(self) -> None:
        """Have it free what the last build left, which would otherwise hold up a later one. This does not wait."""
        self.send(do="rest")

    def close(self) -> None:
        self._process.kill()
        with suppress(ValueError), self._log:
            self._process.communicate()


def _collect() -> None:
    gc.collect()


class Server:
    """The worker's side."""

    def __init__(self) -> None:
        # dbt and Great Expectations make millions of objects that they keep, and the collector would walk them all.
        gc.set_threshold(500_000, 50, 50)
        self.requests = queue.Queue[Message]()
        self._replies, self._lock = os.fdopen(os.dup(1), "w"), threading.Lock()
        os.dup2(2, 1)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in sys.stdin:
            self.requests.put(json.loads(line))
        # The build has ended or was killed, and this process must not write on after it.
        os._exit(0)

    def reply(self, **message: Any) -> None:
        with self._lock:
            print(json.dumps(message), file=self._replies, flush=True)

    def serve(self, **handlers: Callable[..., Message | None]) -> None:
        """A request's `do` names its handler, which takes the other keys. One that returns None sends no reply."""
        handlers["rest"] = _collect
        while request := self.requests.get():
            try:
                if (answer := handlers[request.pop("do")](**request)) is not None:
                    self.reply(**answer)
            except Exception as error:
                self.reply(error=str(error))
