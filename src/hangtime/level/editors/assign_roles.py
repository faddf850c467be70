"""Giving roles: those that the user stated, and the obvious ones. Doubts become questions."""

from hangtime.errors import HangtimeError
from hangtime.level.editors import vocabulary
from hangtime.level.editors.drawing import Drawing, Item, Label, Thing, amount_of
from hangtime.level.editors.find_by_name import Catalogue, Found, UnknownNameError
from hangtime.level.editors.guess_ground import guess_ground, idle_ground
from hangtime.level.editors.guess_start_and_goal import is_landmark, likely_goals, likely_starts
from hangtime.level.editors.moving_platforms import implies_motion
from hangtime.level.reading import quoted
from hangtime.level.roles import Given, Roles, gives_solid


def assign_roles(drawing: Drawing, roles: Roles) -> None:
    catalogue = Catalogue(drawing)
    stated = {role: _find(drawing, catalogue, role, given) for role, given in roles.items()}
    # A role that is stated is not guessed at, and a name that is used loses its usual meaning.
    used = {label for found in stated.values() for by in found.values() for label in by}
    obvious = _obvious(catalogue, used)
    found = obvious | stated
    ignored = found.get("ignore", {})
    free = [item for item in catalogue.items if item not in ignored]
    if "start" not in roles:
        found["start"] = likely_starts(free)
    if "goal" not in roles:
        found["goal"] = likely_goals(free, drawing)
    ground = {item: by for item, by in found.pop("solid", {}).items() if item not in ignored}
    for role, items in found.items():
        _give(role, items)

    if "solid" not in roles:
        ground = guess_ground(drawing, ground)
    ground = {item: by for item, by in ground.items() if _may_be_solid(item, by)}
    _give("solid", _without_scenery(drawing, ground))
    _read_conventions(drawing, roles)
    for item in ignored:
        item.roles = {"ignore": item.roles["ignore"]}
    _note_left_out(drawing, roles, obvious)


def _note_left_out(drawing: Drawing, roles: Roles, obvious: dict[str, Found]) -> None:
    """Tell of what looks as if it had a role, and has none."""
    if "solid" not in roles and not drawing.questions and (idle := idle_ground(drawing)):
        drawing.notes.append(f"not taken as solid: {', '.join(map(str, idle))}")
    for role in sorted(roles.keys() & obvious.keys() - {"solid"}):
        if left_out := {str(by[0]) for item, by in obvious[role].items() if not item.roles}:
            listed = ", ".join(sorted(left_out))
            drawing.notes.append(f"{roles[role].origin(role)} leaves out {listed}")


def _obvious(catalogue: Catalogue, used: set[Label]) -> dict[str, Found]:
    found: dict[str, Found] = {}
    for label, items in catalogue.bearers.items():
        if label not in used and (role := vocabulary.obvious_role(label)):
            # Ice in a backdrop is a picture of ice.
            is_surface = role != "solid" and gives_solid([role]) and not label.is_inherited
            for item in items:
                if not (is_surface and vocabulary.scenery_rank(item) == vocabulary.BEHIND):
                    found.setdefault(role, {}).setdefault(item, []).append(label)
    return found


def _find(drawing: Drawing, catalogue: Catalogue, role: str, given: Given) -> Found:
    found: Found = {}
    absent = []
    for name in given.names:
        place = f"{drawing.name}: {given.origin(role)} {quoted(name)}"
        try:
            for item, labels in catalogue.find(name).items():
                found.setdefault(item, []).extend(labels)
        except HangtimeError as error:
            # A roles file speaks for all of a project's levels, and not each has every name.
            if not (given.file and isinstance(error, UnknownNameError)):
                raise HangtimeError(f"{place}: {error}") from None
            absent.append(f"{place}: {error}")
    if absent and not found:
        if role == "solid":
            raise HangtimeError(absent[0])
        drawing.notes.append(f"{given.origin(role)} names nothing in this level")
    if role in ("start", "goal"):
        own = {item: by for item, by in found.items() if not all(each.is_inherited for each in by)}
        found = own or found
    return (likely_starts(found) or found) if role == "start" else found


def _give(role: str, found: Found) -> None:
    for item, labels in found.items():
        telling = min(labels, key=lambda label: label.kind != "value")
        item.roles.setdefault(role, str(telling))


def _may_be_solid(item: Item, by: list[Label]) -> bool:
    """What is solid only by its layer can say otherwise for itself."""
    if not all(label.is_inherited for label in by):
        return True
    if is_landmark(item) or any(map(vocabulary.denies_solid, item.own_labels)):
        return False
    if isinstance(item, Thing):
        return bool(item.outlines)
    values = [vocabulary.key_of(label.name) for label in item.labels if label.kind == "value"]
    return not values or not (item.roles or values[0] in vocabulary.PASSABLE)


def _without_scenery(drawing: Drawing, ground: Found) -> Found:
    """Authors reuse solid tiles as scenery, so a tile's property holds only in likely layers."""
    ranks = {
        item: vocabulary.IN_PLAY
        if any(label.is_inherited for label in by)
        else vocabulary.scenery_rank(item)
        for item, by in ground.items()
        if not isinstance(item, Thing) or item.has_picture
    }
    best = min(ranks.values(), default=vocabulary.IN_PLAY)
    scenery = {item: ground[item] for item, rank in ranks.items() if rank > best}
    if idle := [item for item in scenery if not item.roles]:
        layers = ",".join(dict.fromkeys(item.layer for item in idle))
        name = scenery[idle[0]][0].spelling
        drawing.notes.append(
            f"{name} is taken as scenery on {amount_of(idle)} in {layers}; to make those solid, "
            f"add --solid {quoted(f'{layers}:{name}')} to --solid {quoted(name)}"
        )
    return {item: by for item, by in ground.items() if item not in scenery}


def _read_conventions(drawing: Drawing, roles: Roles) -> None:
    """Roles that follow from several things together."""
    solids = [thing for thing in drawing.things if "solid" in thing.roles]
    ledges = [thing for thing in solids if vocabulary.key_of(thing.category) == "platform"]
    if "one-way" not in roles and len(ledges) < len(solids):
        for thing in ledges:
            if not thing.roles["solid"].startswith("object"):
                thing.roles.setdefault("one-way", f"object {thing.category}")
    if "moving" not in roles:
        for thing in drawing.things:
            if name := implies_motion(thing):
                thing.roles.setdefault("moving", f"property {name}")
