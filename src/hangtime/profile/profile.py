"""A set of settings, and the rules that they resolve to."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.files import PathLike
from hangtime.profile.resolve import resolve
from hangtime.profile.setting import Value
from hangtime.profile.settings import SETTINGS


def checked(key: str, value: object) -> Value:
    if key not in SETTINGS:
        # A key in the wrong section is a likelier slip than a wholly different word.
        name = key.rpartition(".")[2]
        same_name = [known for known in SETTINGS if known.rpartition(".")[2] == name]
        close = [known for known in SETTINGS if known.partition(".")[0] == key.partition(".")[0]]
        candidates = [*same_name, *close] if same_name else SETTINGS
        raise HangtimeError(f"there is no setting {key}; {did_you_mean(key.lower(), candidates)}")
    return SETTINGS[key].check(value, SETTINGS)


class Profile(Mapping[str, Any]):
    """How a body moves. It never changes; `replace` makes a new one.

    >>> floaty = Profile({"jump.gravity": 0.125})
    >>> floaty["fall.gravity"], floaty.replace({"fall.gravity": 0.5})["fall.gravity"]
    (0.125, 0.5)
    """

    def __init__(
        self,
        values: Mapping[str, object] = MappingProxyType({}),
        *,
        base: "Profile | None" = None,
        name: str = "custom",
        description: str = "",
        path: Path | None = None,
        is_preset: bool = False,
    ) -> None:
        self.name = name
        self.description = description
        self.base = base
        self.is_preset = is_preset
        self.path = path
        """The file that it was read from. None for a preset."""
        self.own: dict[str, Value] = {key: checked(key, value) for key, value in values.items()}
        """What it sets on top of its base."""
        self.changes: Mapping[str, object] = {}
        """What `replace` has changed since it was read from its file."""
        self._given: dict[str, Value] = (base._given if base else {}) | self.own
        self.rules = resolve(self.__getitem__)

    def __getitem__(self, key: str) -> Any:
        if key in self._given:
            return self._given[key]
        setting = SETTINGS[key]
        return self[setting.follows] if setting.follows else setting.default

    def __iter__(self) -> Iterator[str]:
        return iter(SETTINGS)

    def __len__(self) -> int:
        return len(SETTINGS)

    def __repr__(self) -> str:
        return f"<Profile {self.name}>"

    @property
    def fps(self) -> float:
        return float(self["fps"])

    @property
    def files(self) -> list[Path]:
        """Its own file and those of its bases."""
        return ([self.path] if self.path else []) + (self.base.files if self.base else [])

    def is_set(self, key: str) -> bool:
        """Whether it or a base gives the setting a value, so that it follows no other."""
        return key in self._given

    def replace(self, changes: Mapping[str, object]) -> "Profile":
        """A copy with some settings changed. A preset becomes the base of its copy."""
        if self.is_preset:
            return Profile(changes, base=self, name=self.name)
        copy = Profile(
            {**self.own, **changes},
            base=self.base,
            name=self.name,
            description=self.description,
            path=self.path,
        )
        copy.changes = {**self.changes, **changes}
        return copy

    def scaled(self, factor: float) -> "Profile":
        """The same movement for tiles `factor` times the size."""
        return self.replace({"scale": self["scale"] * factor})

    def to_toml(self) -> str:
        from hangtime.profile.save import to_toml

        return to_toml(self, self.path)

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write it as TOML. `force` updates an existing file, keeping comments and order."""
        from hangtime.profile.save import save_profile

        save_profile(self, Path(path), force=force)
