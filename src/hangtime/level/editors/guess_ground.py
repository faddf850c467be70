"""Working out what is solid when the user has not said."""

from collections import defaultdict
from collections.abc import Iterable

from hangtime.level.editors import vocabulary
from hangtime.level.editors.drawing import Brush, Drawing, Item, Label, Thing, amount_of
from hangtime.level.editors.find_by_name import Found
from hangtime.level.reading import Question, quoted
from hangtime.level.roles import kind_for
from hangtime.level.tile import Kind

type Candidates = dict[Label, list[Item]]


def guess_ground(drawing: Drawing, plain: Found) -> Found:
    """`plain` is what has a name such as `collision`. It stands unless there is cause for doubt."""
    layers = _by_layer(item for item in drawing.items if "ignore" not in item.roles)
    spare = _by_layer(item for item in drawing.items if not item.roles and _has_area(item))
    likely = [label for label in spare if _is_likely(label)]
    bare = [label for label, items in spare.items() if any(map(_is_bare, items))]
    ranks = {label: vocabulary.scenery_rank(layers[label][0]) for label in bare}
    best = min([*ranks.values(), vocabulary.IN_FRONT])
    in_play = [label for label in bare if ranks[label] == best]
    candidates = likely or in_play

    if plain:
        marked = _by_reason(plain)
        is_whole_layer = any(label.is_inherited or label.kind == "value" for label in marked)
        unmarked = [label for label in likely + in_play if plain.keys().isdisjoint(layers[label])]
        # A solid crate or door says nothing of the ground that it stands on.
        rivals = likely if any(map(_is_bare, plain)) else candidates
        if rivals and not is_whole_layer and set(candidates) <= set(unmarked):
            return _ask(drawing, marked | {label: layers[label] for label in unmarked})
        return _check_values(drawing, plain)
    if len(candidates) == 1:
        [label] = candidates
        if not likely:
            drawing.notes.append(f"{label} is taken as solid, as no other is likely to be")
        return _check_values(drawing, {item: [label] for item in layers[label]})
    has_floors = any(kind_for(item.roles) & (Kind.SOLID | Kind.ONE_WAY) for item in drawing.items)
    if candidates or (spare and not has_floors):
        choices = {label: layers[label] for label in candidates + bare or spare}
        return _ask(drawing, choices | idle_ground(drawing))
    return {}


def idle_ground(drawing: Drawing) -> Candidates:
    """What has no role, though it is called something like `wall` or `platform collision`."""
    idle: Found = {}
    for item in drawing.items:
        if item.roles or not _has_area(item) or vocabulary.scenery_rank(item) == vocabulary.BEHIND:
            continue
        layer = item.labels[0]
        if vocabulary.says_collision(layer) and not vocabulary.obvious_role(layer):
            idle[item] = [layer]
        elif not (isinstance(item, Thing) and item.is_line_work):
            called = (label for label in item.labels if label.kind in ("object", "class"))
            idle[item] = list(filter(_is_likely, called))
    return _by_reason(idle)


def _check_values(drawing: Drawing, ground: Found) -> Found:
    """In an IntGrid that holds ground, not every value is solid, so each must show that it is."""
    layers = {item.layer for item in ground}
    values = {
        item: label
        for item in drawing.items
        for label in item.labels
        if label.kind == "value" and item.layer in layers and not item.roles
        if vocabulary.key_of(label.name) not in vocabulary.PASSABLE
    }
    sure = [item for item in values if not all(by.is_inherited for by in ground.get(item, []))]
    if len(sure) == len(values) or (len(values) == 1 and values.keys() <= ground.keys()):
        return ground

    def choice(items: list[Item]) -> tuple[str, str]:
        spelt = ",".join(values[item].spelling for item in items)
        return f"--solid {quoted(spelt)}", amount_of(items)

    doubtful = [item for item in values if item not in sure]
    groups = [sure, *([*sure, item] for item in doubtful), [*sure, *doubtful]]
    listed = ", ".join(values[item].spelling for item in doubtful)
    problem = (
        f"it is unclear whether these IntGrid values are solid: {listed}; "
        "give them another role, such as --one-way, or say which are:"
    )
    choices = dict.fromkeys(choice(group) for group in groups if group)
    drawing.questions.append(Question(problem, tuple(choices)))
    return {item: by for item, by in ground.items() if item in sure or item not in values}


def _ask(drawing: Drawing, candidates: Candidates) -> Found:
    choices = [
        (f"--solid {quoted(label.spelling)}", f"{label}, {amount_of(items)}")
        for label, items in candidates.items()
    ]
    problem = (
        "it is unclear what is solid; choose one or more of these (--one-way, --hazard and "
        "--ladder take the same names):"
    )
    drawing.questions.append(Question(problem, tuple(choices)))
    return {}


def _by_layer(items: Iterable[Item]) -> Candidates:
    layers: Candidates = defaultdict(list)
    for item in items:
        layers[item.labels[0]].append(item)
    return layers


def _by_reason(found: Found) -> Candidates:
    reasons: Candidates = defaultdict(list)
    for item, labels in found.items():
        for label in labels:
            reasons[label].append(item)
    return reasons


def _is_likely(label: Label) -> bool:
    return vocabulary.key_of(label.name) in vocabulary.LIKELY_GROUND


def _has_area(item: Item) -> bool:
    return isinstance(item, Brush) or bool(item.outlines)


def _is_bare(item: Item) -> bool:
    """Tiles and plain shapes may be ground. Things with a name or a picture are something else."""
    return not isinstance(item, Thing) or not (item.name or item.category or item.has_picture)
