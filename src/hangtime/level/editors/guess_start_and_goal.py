"""Finding the start and the goal by their names."""

from collections import defaultdict
from collections.abc import Iterable

from hangtime.level.editors import vocabulary
from hangtime.level.editors.drawing import Brush, Drawing, Item, Label, Thing, amount_of
from hangtime.level.editors.find_by_name import Found
from hangtime.level.reading import quoted

# From the surest names to the least sure.
STARTS = (
    {"playerstart", "playerspawn", "playerspawner", "start", "levelstart"},
    {"player", "mainplayer", "hero"},
    {"main"},  # a door of that name
    {"entrance", "enter", "entry"},
    {"spawn"},
)
GOALS = (
    {"goal", "goalflag", "endgoal", "finish", "finishline", "levelend", "endlevel"}
    | {"exit", "levelexit", "exitdoor", "exitgate", "exitportal", "exittrigger"},
    {"flag", "flagpole", "endflag", "end", "nextlevel", "win", "victory", "celebration"}
    | {"metrigger"},  # melonJS's me.Trigger
)


def likely_starts(items: Iterable[Item]) -> Found:
    return _surest(items, STARTS)


def likely_goals(items: list[Item], drawing: Drawing) -> Found:
    if sure := _surest(items, GOALS[:1]):
        return sure
    found = _surest(items, GOALS)
    if len(found) < 2:
        return found
    # Several flags may well be checkpoints.
    name = quoted(next(iter(found.values()))[0].spelling)
    drawing.notes.append(f"{amount_of(found)} could be the goal; to take all, add --goal {name}")
    return {}


def is_landmark(item: Item) -> bool:
    """Whether it is a start or a goal, or plainly was one until the user chose another."""
    keys = {vocabulary.key_of(vocabulary.stated_name(label)) for label in item.own_labels}
    return bool({"start", "goal"} & item.roles.keys() or keys & (STARTS[0] | STARTS[1] | GOALS[0]))


def _surest(items: Iterable[Item], ranks: tuple[set[str], ...]) -> Found:
    """The items with the best-ranked name. Their own names count before their layers'."""
    rank_of = {key: rank for rank, keys in enumerate(ranks) for key in keys}
    by_rank: dict[tuple[bool, int], Found] = defaultdict(dict)
    for item in items:
        for label in item.labels:
            key = vocabulary.key_of(vocabulary.stated_name(label))
            if key in rank_of and _fits(item, label, key):
                by_rank[label.is_inherited, rank_of[key]].setdefault(item, [label])
    return by_rank[min(by_rank)] if by_rank else {}


def _fits(item: Item, label: Label, key: str) -> bool:
    """Rules out names that only look like a start or a goal."""
    if label.kind == "group" or (label.kind == "property" and label.value == "1"):
        return False
    if key == "main":
        return isinstance(item, Thing) and item.category.lower() == "door"
    if key == "spawn" and isinstance(item, Thing):  # unless it says what else spawns there
        is_called_otherwise = label.is_inherited and (item.name or item.category)
        has_type = any("type" in vocabulary.words_of(name) for name in item.properties)
        return not (is_called_otherwise or has_type)
    return not (label.is_inherited and isinstance(item, Brush) and key in ("player", "hero", "end"))
