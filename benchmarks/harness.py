"""Timing, peak memory, and the inputs and baselines that several benchmarks use."""

import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.inputs import repeat_card
from evalhouse.demo.layouts import nltower

PEERS = Path(__file__).with_name("peers")


class Run(NamedTuple):
    seconds: float
    # The peak, summed over the process and its children.
    gigabytes: float


def timed(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def evalhouse(*arguments: object) -> None:
    python("-m", "evalhouse", *arguments)


def watched(*arguments: object) -> Run:
    """Run Python once, watching its memory."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
    if process.wait():
        raise RuntimeError(process.stderr.read().decode())
    return Run(time.perf_counter() - start, peak / 1e9)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def cold_build(self, source: Path, warehouse: Path, repeats: int = 3) -> Run:
        """The median of several builds into a new warehouse."""
        runs = []
        for _ in range(repeats):
            shutil.rmtree(warehouse, ignore_errors=True)
            runs.append(watched("-m", "evalhouse", "build", source, "-w", warehouse))
        return sorted(runs)[len(runs) // 2]

    @cached_property
    def small_file(self) -> Path:
        path = self.folder / "small" / "gsm8k.csv"
        path.parent.mkdir()
        path.write_text("question,n,correct\n" + "".join(f"{i},8,{i % 9}\n" for i in range(100)))
        return path

    @cached_property
    def empty_build(self) -> Run:
        """A first build of one small file."""
        return self.cold_build(self.small_file, self.folder / "small-warehouse")

    @cached_property
    def card(self) -> Path:
        """Simulated results of the nltower card's size."""
        nltower.write(self.folder / "card", full=True)
        return self.folder / "card"

    @cached_property
    def card_build(self) -> Run:
        return self.cold_build(self.card, self.folder / "card-warehouse")

    @property
    def card_warehouse(self) -> Path:
        assert self.card_build
        return self.folder / "card-warehouse"

    @cached_property
    def large(self) -> Path:
        """Ten times the card's size."""
        repeat_card(self.card, self.folder / "large", 10)
        return self.folder / "large"

    @cached_property
    def large_build(self) -> Run:
        return self.cold_build(self.large, self.folder / "large-warehouse", repeats=1)

    @property
    def large_warehouse(self) -> Path:
        assert self.large_build
        return self.folder / "large-warehouse"

    def sooner(self, work: str, ours: float, peer: str, theirs: float, target: str = "") -> None:
        print(
            f"| {work} | {ours:.3g} s | {peer} | {theirs:.3g} s | {theirs / ours:.1f}x sooner | {target} |",
            flush=True,
        )

    def costs(self, work: str, ours: float, baseline: str, theirs: float, target: str = "") -> None:
        print(
            f"| {work} | {ours:.3g} s | {baseline} | {theirs:.3g} s | {ours / theirs:.2g}x the time | {target} |",
            flush=True,
        )

    def memory(self, work: str, run: Run, target: str = "") -> None:
        print(f"| {work}, peak memory | {run.gigabytes:.2f} GB | | | | {target} |", flush=True)
