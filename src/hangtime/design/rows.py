"""The jumps that replace the standing one at speed."""

from hangtime.design.search import BYTE, FINEST, largest, tidy
from hangtime.profile.profile import Profile
from hangtime.profile.setting import ROW_SETTINGS, JumpRow

JUMP_FIELDS = {field: key for field, key in ROW_SETTINGS.items() if field != "from_speed"}


def as_standing(profile: Profile, row: JumpRow) -> Profile:
    """A profile whose only jump is the row's."""
    values = {key: getattr(row, field) for field, key in JUMP_FIELDS.items()}
    return profile.replace({**values, "jump.rows": ()})


def as_row(profile: Profile, from_speed: float) -> JumpRow:
    return JumpRow(from_speed, **{field: profile[key] for field, key in JUMP_FIELDS.items()})


def with_own_standing_jump(profile: Profile) -> Profile:
    """The same movement, with no row from speed 0 that would hide `jump.speed`."""
    hiding = [row for row in profile["jump.rows"] if row.from_speed == 0]
    if not hiding:
        return profile
    kept = {
        "jump.rows": profile["jump.rows"][len(hiding) :],
        "fall.first_gravity": profile["fall.first_gravity"],
    }
    return as_standing(profile, hiding[-1]).replace(kept)


def with_rows_in_step(profile: Profile, before: Profile) -> Profile:
    """Change the rows as the standing jump has changed, so that a run adds the same share to it."""

    def in_step(value: float, key: str) -> float:
        if profile[key] == before[key]:
            return value
        grain = FINEST if profile[key] % BYTE else BYTE
        scaled = profile[key] * (value / before[key] if before[key] else 1)
        return min(tidy(max(round(scaled / grain), value > 0) * grain), largest(profile))

    rows = tuple(
        row._replace(**{f: in_step(getattr(row, f), key) for f, key in JUMP_FIELDS.items()})
        for row in before["jump.rows"]
    )
    return profile if rows == profile["jump.rows"] else profile.replace({"jump.rows": rows})
