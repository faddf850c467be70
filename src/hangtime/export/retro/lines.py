"""Lines of assembly, and the comments between them."""

import math
from typing import NamedTuple

from hangtime.export.retro.compiler.words import Note

INDENT = " " * 8
COMMENT_COLUMN = 40


def commented(text: str, comment: str) -> str:
    return f"{text:{COMMENT_COLUMN - 1}} ; {comment}" if comment else text


class Instruction(NamedTuple):
    mnemonic: str
    operand: str
    size: int  # in bytes
    comment: str = ""

    def __str__(self) -> str:
        return commented(f"{INDENT}{self.mnemonic} {self.operand}".rstrip(), self.comment)


type Line = Instruction | str


def with_useful_notes(lines: list[Line | Note]) -> list[Line]:
    """Without the quotes of statements that came to nothing. The others keep their indents."""
    kept: list[Line | Note] = []
    deepest = -math.inf  # at which a quote still has code after it
    for line in reversed(lines):
        if isinstance(line, Instruction):
            deepest = math.inf
        elif isinstance(line, Note):
            if deepest == -math.inf or (line.depth is not None and line.depth > deepest):
                continue
            deepest = deepest if line.depth is None else line.depth - 1
        kept.append(line)
    top = min((n.depth for n in kept if isinstance(n, Note) and n.depth is not None), default=0)

    def comment(note: Note) -> str:
        indent = "" if note.depth is None else "  " * (note.depth - top)
        return f"{INDENT}; {indent}{note.text}" if note.text else ""

    return [comment(line) if isinstance(line, Note) else line for line in reversed(kept)]
