"""Made-up problem texts, whose words and stock phrases repeat about as often as real ones do."""

from itertools import product

import numpy as np

_COMMON = "the of a and is in to if how many what number each that are for find has with at be by value"
_WORDS = np.array(
    [*_COMMON.split(), *map(str, range(2, 200))]
    + ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou", "lmnrst", ["", "a", "en", "ic", "or", "ums"])]
)
_ZIPF = 1 / np.arange(3, len(_WORDS) + 3)
_ENDINGS = ("What is the value of $x$?", "How many are there in all?", "Find the sum of the digits.", "")


def word_problems(rng: np.random.Generator, size: int) -> list[str]:
    lengths = np.clip(rng.lognormal(3.7, 0.5, size), 4, 300).astype(int)
    words = np.split(_WORDS[rng.choice(len(_WORDS), lengths.sum(), p=_ZIPF / _ZIPF.sum())], np.cumsum(lengths)[:-1])
    endings = rng.choice(_ENDINGS, size)
    return [f"{' '.join(text.tolist()).capitalize()}. {end}".strip() for text, end in zip(words, endings, strict=True)]


def near_copy(rng: np.random.Generator, text: str) -> str:
    """The text with a letter added to every eighth word, so that no run of ten words is left whole."""
    words, first = text.split(), int(rng.integers(8))
    return " ".join(f"x{word}" if i % 8 == first else word for i, word in enumerate(words))
