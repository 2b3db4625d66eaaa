"""Text from users' files, with nothing left in it that a terminal would obey."""

import re

# Control characters but the tab and the line feed, and the marks that reverse the direction of text.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def printable(text: str) -> str:
    """For a name or a message that must also stay on its line."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)
