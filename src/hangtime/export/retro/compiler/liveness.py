"""Which bytes will still be read after each step. A set of bytes is an integer of their bits."""

from hangtime.export.retro.compiler.operations import (
    CARRY_BIT,
    NEEDS_CARRY,
    SETS_CARRY,
    Code,
    Goto,
    Invoke,
    Listing,
    Operation,
    Test,
    bits_of,
)
from hangtime.export.retro.compiler.words import Label, Routine


class Liveness:
    """A read counts only if its own result is wanted, so a value that only feeds itself is dead."""

    def __init__(self, listing: Listing, outputs: int) -> None:
        self.after: dict[Routine, list[int]] = {}
        self.kept = outputs
        """The body's bytes that must last from one call by the game to the next."""
        self._listing = listing
        self._tile_arguments = bits_of(*listing.tile_arguments)
        self._labels: dict[Label, int] = {}
        self._at_exit = dict.fromkeys(listing.code, 0)
        self._at_entry = dict.fromkeys(listing.code, 0)
        self._read = dict.fromkeys(listing.code, 0)
        fields = bits_of(*(b for v, own in listing.bytes_of.items() if v.is_field for b in own))
        state = None
        while state != (state := self._state()):
            for entry in listing.entries:
                self.kept |= self._at_entry[entry] & fields
            for entry in listing.entries:
                self._at_exit[entry] |= self.kept
            for routine in reversed(listing.code):
                self._walk(routine)

    def _state(self) -> list[int]:
        tables = self._at_exit, self._at_entry, self._read, self._labels
        return [bits for table in tables for bits in table.values()]

    def _walk(self, routine: Routine) -> None:
        live, read = self._at_exit[routine], 0
        after = []
        for step in reversed(self._listing.code[routine]):
            after.append(live)
            uses = 0
            if isinstance(step, Operation):
                writes = bits_of(step.target) | (step.code in SETS_CARRY)
                # The high byte of a tile is only there after the look-up of its low byte.
                if writes & live or step.code is Code.TILE:
                    live &= ~writes
                    uses = bits_of(step.first, step.second) | (step.code in NEEDS_CARRY)
                    uses |= self._tile_arguments if step.code is Code.TILE else 0
            elif isinstance(step, Goto):
                live = self._labels.get(step.label, 0) | (live if step.test else 0)
                uses = bits_of(step.first, step.second)
                uses |= CARRY_BIT if step.test in (Test.BORROW, Test.LESS) else 0
            elif isinstance(step, Label):
                self._labels[step] = live
            elif isinstance(step, Invoke):
                callee = step.routine
                self._at_exit[callee] |= live
                # The callee also carries what other callers keep across it, which is not ours.
                live = self._at_entry[callee] & (live | self._read[callee])
                read |= self._read[callee]
            live |= uses
            read |= uses
        self.after[routine] = after[::-1]
        self._at_entry[routine], self._read[routine] = live, read
