"""Waits until something may have changed that a build reads."""

import os
import threading
import time
from collections.abc import Iterable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver, ObservedWatch
from watchdog.observers.polling import PollingObserver

from evalhouse.errors import EvalhouseError
from evalhouse.ingest.readers.kinds import LOGGED, kind_of
from evalhouse.ingest.sources import is_glob, is_within
from evalhouse.store.layout import Layout

# The inbox is always polled: it is small, and other machines write to it, which sends no event.
_INBOX_POLL_SECONDS = 0.1
_MODEL_SUFFIXES = (".sql", ".yml", ".yaml", ".md")
_CHANGES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]

# A folder, its inode, and whether all below it is watched too.
_Place = tuple[str, int, bool]


class Watcher(events.FileSystemEventHandler):
    """With `poll`, it looks the files over every so many seconds. Otherwise the system tells it of changes."""

    def __init__(self, layout: Layout, settle: float, poll: float | None) -> None:
        self._layout, self._settle = layout, settle
        self._own = [str(path) for path in (layout.work, layout.builds, layout.current, layout.questions, layout.inbox)]
        self._observer = PollingObserver(timeout=poll) if poll else Observer()
        self._inbox_observer = PollingObserver(timeout=_INBOX_POLL_SECONDS)
        self._watches: dict[BaseObserver, dict[_Place, ObservedWatch]] = {self._observer: {}, self._inbox_observer: {}}
        self._paths: list[str] = []
        self._due, self._condition = float("inf"), threading.Condition()
        for observer in self._watches:
            observer.start()

    def close(self) -> None:
        for observer in self._watches:
            observer.stop()

    def follow(self, paths: Iterable[str]) -> None:
        """Watch these files, folders and globs, whether or not they exist yet, and the inbox."""
        self._paths = [_nearest_folder(path) if is_glob(path) else path for path in paths]
        try:
            self._layout.inbox.mkdir(exist_ok=True)
            self._watch(self._inbox_observer, [str(self._layout.inbox)])
            self._watch(self._observer, self._paths)
        except OSError as error:
            raise EvalhouseError(f"Can't watch for changes, which will be found late: {error}. Try --poll.") from error

    def wake_within(self, seconds: float) -> None:
        with self._condition:
            self._due = min(self._due, time.monotonic() + seconds)
            self._condition.notify()

    def wait(self, most_seconds: float) -> None:
        """Later changes never put it off, so a stream of them can't keep a build from starting."""
        self.wake_within(most_seconds)
        with self._condition:
            while (left := self._due - time.monotonic()) > 0:
                self._condition.wait(left)

    def forget_changes(self) -> None:
        """A build is about to look for them all."""
        with self._condition:
            self._due = float("inf")

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for path in map(os.fsdecode, filter(None, (event.src_path, event.dest_path))):
            if Path(path).parent == self._layout.inbox:
                if kind_of(name := Path(path).name) == LOGGED and name[0] != "." and event.event_type != "deleted":
                    self.wake_within(0)
            elif self._is_read(path, event.is_directory):
                self.wake_within(self._settle)

    def _is_read(self, path: str, is_folder: bool) -> bool:
        """A run also writes weights and text logs beside its results, all the time."""
        if any(is_within(path, own) for own in self._own):
            return False
        could_count = is_folder or kind_of(Path(path).name) is not None or path.endswith(_MODEL_SUFFIXES)
        return any(is_within(wanted, path) or (could_count and is_within(path, wanted)) for wanted in self._paths)

    def _watch(self, observer: BaseObserver, paths: list[str]) -> None:
        # Editors replace a file, so it is watched through its folder. So is a path that does not exist yet.
        folders = {(_nearest_folder(path), Path(path).is_dir()) for path in paths}
        wanted = {(folder, Path(folder).stat().st_ino, is_deep) for folder, is_deep in folders}
        watches, live = self._watches[observer], {emitter.watch for emitter in observer.emitters if emitter.is_alive()}
        for place, watch in list(watches.items()):
            if place not in wanted or watch not in live:
                observer.unschedule(watches.pop(place))
        for place in wanted - watches.keys():
            watches[place] = observer.schedule(self, place[0], recursive=place[2], event_filter=_CHANGES)
            # What changed there before now has sent no event.
            self.wake_within(self._settle)


def _nearest_folder(path: str) -> str:
    return str(next(filter(Path.is_dir, (Path(path), *Path(path).parents))))
