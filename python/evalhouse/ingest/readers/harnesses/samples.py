"""Gathers one grader's samples from a nested file, and lands them in bulk."""

import math
import re
from collections.abc import Mapping
from typing import Any

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells, limits
from evalhouse.ingest.readers.landing import Load
from evalhouse.settings.roles import QUESTION_KINDS

_TEXT_KEYS = ("question", "problem", "Problem", "Question", "query", "prompt", "input", "text", "goal", "sentence")
_REDUCED = re.compile(r"(pass|avg|maj)(@|_at_)", re.IGNORECASE)
# With more unknown verdicts than this share, those that are known may be only the passes, or only the failures.
_MOST_UNKNOWN = 0.1


def as_score(value: object) -> float | None:
    """A stored verdict or score. None for NaN, and for anything that is not a number."""
    return float(value) if isinstance(value, int | float) and value == value else None


def verdict(value: object) -> float | None:
    """A value that its format defines as a verdict or a score. Any other type is damage."""
    if value is not None and (not isinstance(value, int | float) or math.isinf(value)):
        raise BadFileError("a verdict or a finite score", repr(value)[:60])
    return as_score(value)


def hash_of_question(record: Mapping[str, Any]) -> int | None:
    """The hash of a data set row's question, where it has one under a usual name."""
    for key in _TEXT_KEYS:
        if isinstance(text := record.get(key), str):
            return cells.text_hash(text)
    return None


def labels_of_question(record: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a data set row that sort its questions into kinds."""
    return {key: value for key, value in record.items() if key.lower() in QUESTION_KINDS}


class Samples:
    def __init__(self) -> None:
        self._rows: list[tuple[Any, ...]] = []
        self._positions: dict[str, int] = {}
        # The unrecognised verdict of each sample that was therefore left unscored.
        self.unknown_verdicts: list[str] = []

    def add(
        self,
        question: str,
        score: float | None,
        index: int | None = None,
        question_hash: int | None = None,
        answer: object = None,
        n_tokens: int | None = None,
        is_truncated: bool | None = None,
    ) -> None:
        question = cells.composed(question)
        position = self._positions.setdefault(question, len(self._positions))
        if answer is not None:
            answer = cells.brief_answer(str(answer))
        self._rows.append((position, question, question_hash, index, score, answer, n_tokens, is_truncated))

    @property
    def scores(self) -> set[float]:
        """The distinct scores."""
        return {row[4] for row in self._rows} - {None}

    @property
    def is_usable(self) -> bool:
        """Whether a mean of these samples exists."""
        scores = self.scores
        is_understood = len(self.unknown_verdicts) <= _MOST_UNKNOWN * len(self._rows)
        return bool(scores) and is_understood and all(map(math.isfinite, scores))

    def is_mean_with_zeros(self, figure: float) -> bool:
        """Whether a harness's figure is what counting the unknown verdicts as 0 gives."""
        scores = [row[4] for row in self._rows if row[4] is not None]
        return math.isclose(figure * (len(scores) + len(self.unknown_verdicts)), sum(scores), abs_tol=1e-6)

    def remark_on_unknown_verdicts(self, load: Load, part_id: int) -> None:
        words = ", ".join(repr(word[:30]) for word in list(dict.fromkeys(self.unknown_verdicts))[:3])
        outcome = "They are left unscored" if self.is_usable else "None of its samples is scored"
        message = f"{len(self.unknown_verdicts)} samples have a verdict that is not known, such as {words}. {outcome}."
        load.remark(part_id, "unknown_verdicts", message, "Score them again, with numbers or the harness's own words.")

    def _part(self, load: Load, fields: dict[str, Any]) -> int:
        known = {"has_unread_verdicts": True} if self.unknown_verdicts else {}
        part_id = load.part(**{"has_counts": True, "listed_questions": len(self._positions), **known, **fields})
        if self.unknown_verdicts:
            self.remark_on_unknown_verdicts(load, part_id)
        return part_id

    def land(self, load: Load, **part: Any) -> int:
        if not self._rows:
            raise BadFileError("at least one sample", "none")
        part_id = self._part(load, part)
        names = ("position", "question", "question_hash", "sample_index", "score", "answer", "n_tokens", "is_truncated")
        columns = dict(zip(names, zip(*self._rows, strict=True), strict=True))
        load.columns("samples", part_id=part_id, **columns)
        return part_id

    def land_metric(self, load: Load, name: str, n: int | None, **part: Any) -> int:
        """Land one value for each question. With `n`, it is a share of n samples, and is turned back into a count."""
        scores = self.scores
        if n and n > 1 and all(abs(score * n - round(score * n)) < 1e-6 for score in scores):
            part_id = self._part(load, part)
            positions, questions, hashes, _, shares, *_ = zip(*(r for r in self._rows if r[4] is not None), strict=True)
            load.columns(
                "question_counts",
                part_id=part_id,
                position=positions,
                question=questions,
                question_hash=hashes,
                n=n,
                correct=[round(share * n) for share in shares],
            )
            return part_id
        return self.land(load, **part, is_reduced=bool(_REDUCED.search(name)) and not scores <= {0, 1})


def land_labels(load: Load, part_id: int, labels: Mapping[str, Mapping[str, Any]]) -> None:
    """Land the short, plain values among each question's labels."""
    rows = [
        (question, name.lower(), text)
        for question, fields in labels.items()
        for name, value in fields.items()
        if isinstance(value, str | int | float)
        and 0
        < len(text := str(value).lower() if isinstance(value, bool) else str(value))
        <= limits.MAX_LABEL_CHARACTERS
    ]
    if rows:
        questions, names, values = zip(*rows, strict=True)
        load.columns("question_labels", part_id=part_id, question=questions, label=names, value=values)
