"""Finding what a name on the command line stands for.

`a,b` is either of two names, `a:b` is what bears both, and `3-7` is a range of numbers.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.level.editors.drawing import Drawing, Item, Label
from hangtime.level.editors.vocabulary import obvious_role
from hangtime.level.reading import quoted

NUMBERED = ("value", "tile")

type Found = dict[Item, list[Label]]
"""Items, each with the labels that it was found by."""


class UnknownNameError(HangtimeError):
    pass


class Catalogue:
    """A drawing's items by their labels."""

    def __init__(self, drawing: Drawing) -> None:
        self.items = drawing.items
        self.bearers: dict[Label, list[Item]] = defaultdict(list)
        for item in self.items:
            for label in item.labels:
                self.bearers[label].append(item)
        self._labels = [*self.bearers, *sorted(drawing.declared - self.bearers.keys())]

    def find(self, text: str) -> Found:
        parts = [text] if self._spelt(text) else text.split(":")
        found = self._either(parts[0])
        for part in parts[1:]:
            also = self._either(part)
            found = {item: labels + also[item] for item, labels in found.items() if item in also}
        return found if len(parts) > 1 else _within_one_owner(found, text)

    def _either(self, text: str) -> Found:
        found: Found = {}
        for name in [text] if self._spelt(text) else text.split(","):
            for label in self._called(name.strip()):
                for item in self.bearers.get(label, ()):
                    found.setdefault(item, []).append(label)
        return found

    def _called(self, name: str) -> list[Label]:
        labels = self._spelt(name)
        if not labels and (span := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", name)):
            numbers = range(int(span[1]), int(span[2] or span[1]) + 1)
            numbered = [label for label in self._labels if label.kind in NUMBERED]
            kind = "value" if any(label.kind == "value" for label in numbered) else "tile"
            labels = [each for each in numbered if each.kind == kind and int(each.value) in numbers]
            if kind == "tile":
                return labels
        if not labels:
            names = sorted({label.name for label in self._labels if label.name})
            raise UnknownNameError(
                f"no layer, property, object or value is called {quoted(name)}; "
                f"{did_you_mean(name, names)} `hangtime level` lists what there is"
            )
        # A tileset often shares its name with a layer.
        labels = [label for label in labels if label.kind != "tileset"] or labels
        return [label for label in labels if label.name == name] or labels

    def _spelt(self, name: str) -> list[Label]:
        return self._by_spelling.get(_folded(name), [])

    @cached_property
    def _by_spelling(self) -> dict[str, list[Label]]:
        labels = defaultdict(list)
        for label in self._labels:
            for spelling in {_folded(each) for each in _spellings(label)}:
                labels[spelling].append(label)
        return labels


def _spellings(label: Label) -> list[str]:
    if not label.name:
        return [str(label)] if label.value else []
    spellings = [str(label), f"{label.name}={label.value}"]
    if label.kind == "value":
        spellings.append(f"{label.value}={label.name}")
    return spellings if label.is_off else [*spellings, label.name]


def _folded(name: str) -> str:
    """Without the differences that come of typing a name, such as case and kinds of apostrophe."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\s_'\N{RIGHT SINGLE QUOTATION MARK}]|-(?!\d)", "", plain)


def _within_one_owner(found: Found, text: str) -> Found:
    """A bare number means one thing in each IntGrid layer or tileset, so it must be clear which."""
    owners: dict[Label, list[Item]] = defaultdict(list)
    for item, labels in found.items():
        if all(label.kind in NUMBERED and label.name not in text.split(",") for label in labels):
            tilesets = [label for label in item.labels if label.kind == "tileset"]
            owners[tilesets[0] if tilesets else item.labels[0]].append(item)
    if len(owners) < 2:
        return found
    others = [owner for owner in owners if obvious_role(owner) != "solid"]
    if len(others) != len(owners) - 1:
        choices = " or ".join(quoted(f"{owner.name}:{text}") for owner in owners)
        raise HangtimeError(f"that number is used in {len(owners)} places; write {choices}")
    dropped = {item for owner in others for item in owners[owner]}
    return {item: labels for item, labels in found.items() if item not in dropped}
