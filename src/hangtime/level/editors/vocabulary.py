"""What the names that authors commonly use say about a role."""

import re
from functools import lru_cache
from unicodedata import normalize

from hangtime.level.editors.drawing import Item, Label

# Names are compared in lower case, singular, and without digits, spaces or these words.
_PREFIXES = {"is", "has", "can"}
_SUFFIXES = {"layer", "tile", "object", "entity", "zone", "area", "point", "position", "pos"}
_SUFFIXES |= {"shape", "box", "boxe", "rect", "mask", "map", "grid", "marker", "location"}

_WHOLE_NAMES = {
    "solid": "solid collision collide collider collidable colliding blocked solidblock",
    "one-way": "oneway onewayplatform jumpthrough jumpthru jumpthroughplatform "
    "semisolid semisolidplatform passthrough dropthrough",
    "hazard": "donttouch killingfloor killfloor killplane deathpit hurt harmful",
    "ladder": "climbable climb",
    "ice": "ice icy slippery iceblock",
    "spring": "spring springboard bouncepad bouncer bouncy jumppad trampoline",
    "conveyor-left": "conveyorleft leftconveyor",
    "conveyor-right": "conveyorright rightconveyor",
    "slope-up": "slopeup",
    "slope-down": "slopedown",
    "moving": "movingplatform movingblock elevator lift",
}
_LAST_WORDS = {
    "hazard": "hazard spike lava acid saw lethal deadly death kill danger",
    "ladder": "ladder",
}
_ROLE_OF_NAME = {name: role for role, names in _WHOLE_NAMES.items() for name in names.split()}
_ROLE_OF_LAST_WORD = {word: role for role, words in _LAST_WORDS.items() for word in words.split()}
_COLLISION_WORDS = {"collision", "collider"}
_NAMING_PROPERTIES = {"type", "class", "kind", "role", "collision", "collisiontype", "tiletype"}

LIKELY_GROUND = {"platform", "terrain", "ground", "wall", "floor", "block"}
"""Layers that are solid in some projects and not in others."""
MATERIALS = {"terrain", "ground", "wall", "floor", "block", "dirt", "stone", "rock", "brick"}
"""IntGrid values that are solid."""
PASSABLE = {"water", "air", "empty", "none", "sky", "void", "coin"}
NO_COLLISION = {"nocollide", "nocollision", "passable", "parallax"}

IN_PLAY, IN_FRONT, BEHIND = range(3)
_BACK_WORDS = {"background", "bg", "back", "backdrop", "parallax", "sky"}
_BACK_WORDS |= {"decor", "decoration", "deco", "scenery"}
_FRONT_WORDS = {"foreground", "fg", "front", "overlay"}


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """
    >>> words_of("isSpike"), words_of("Player Death Zones 2")
    (('spike',), ('player', 'death'))
    """
    found = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+", normalize("NFKC", name))
    words = [re.sub(r"(?<=..[^s])s$", "", word.lower()) for word in found]
    while len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    return tuple(words[1:] if words[1:] and words[0] in _PREFIXES else words)


def key_of(name: str) -> str:
    return "".join(words_of(name))


def stated_name(label: Label) -> str:
    """What a label calls its bearer: `ladder` for `ladder=true` and for `type=ladder` alike."""
    if label.kind in ("tileset", "tile") or label.is_off:
        return ""
    if label.kind not in ("property", "layer property") or label.value in ("true", "1"):
        return label.name
    if (key_of(label.name), label.value.lower()) == ("bodytype", "static"):
        return "solid"
    return label.value if key_of(label.name) in _NAMING_PROPERTIES else ""


def obvious_role(label: Label) -> str:
    """The role, other than start or goal, that a label plainly stands for. Empty if none."""
    name = stated_name(label)
    words = words_of(name)
    if not words or not _BACK_WORDS.isdisjoint(words) or words[0] in ("no", "not", "non"):
        return ""
    if says_collision(label):  # the other words say of what kind, as in `kill collision`
        words = tuple(word for word in words if word not in _COLLISION_WORDS) or ("solid",)
    key = "".join(words)
    if key in MATERIALS and (says_collision(label) or label.kind == "value"):
        return "solid"
    if label.kind == "layer" and key == "bomb":  # an object of that name may be a pick-up
        return "hazard"
    # A property such as `openOnKill` does not say what its bearer is.
    is_phrase = len(words) > 1 and label.kind == "property" and name == label.name
    return _ROLE_OF_NAME.get(key) or ("" if is_phrase else _ROLE_OF_LAST_WORD.get(words[-1], ""))


def says_collision(label: Label) -> bool:
    return not _COLLISION_WORDS.isdisjoint(words_of(stated_name(label)))


def is_slope(label: Label) -> bool:
    return not {"slope", "ramp"}.isdisjoint(words_of(stated_name(label)))


def denies_solid(label: Label) -> bool:
    """Such as `collides=false` on a tile."""
    return label.is_off and _ROLE_OF_NAME.get(key_of(label.name)) == "solid"


def scenery_rank(item: Item) -> int:
    """How unlikely its layer is to be ground, going by the layer's name and properties."""
    inherited = [label for label in item.labels if label.is_inherited]
    if any(obvious_role(label) == "solid" for label in inherited):
        return IN_PLAY
    for label in inherited:
        name = stated_name(label)
        is_behind = (
            not _BACK_WORDS.isdisjoint(words_of(name)) or key_of(name) in NO_COLLISION | PASSABLE
        )
        if is_behind or denies_solid(label) or obvious_role(label) in ("hazard", "ladder"):
            return BEHIND
    return IN_PLAY if _FRONT_WORDS.isdisjoint(words_of(item.layer)) else IN_FRONT
