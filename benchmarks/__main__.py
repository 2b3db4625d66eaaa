"""Times evalhouse beside its peers, in one run. `python -m benchmarks [NAME...]` runs some or all."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench

# Each is a module with `run(bench)`.
BENCHMARKS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def main() -> None:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | evalhouse | Against | Its time | Ratio | Target |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        bench = Bench(Path(folder))
        for name in sys.argv[1:] or BENCHMARKS:
            import_module(f"benchmarks.bench_{name}").run(bench)


main()
