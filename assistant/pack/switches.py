"""The rulings that a table may change, under `[rules]` in its config: the engine's, and each pack's own."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from assistant.files import validated
from assistant.pack import folders
from assistant.pack.schema import Switch


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    dice: Literal["auto", "table"] = "auto"
    modifier_cap: tuple[Annotated[int, Field(ge=-99, le=0)], Annotated[int, Field(ge=0, le=99)]] | None = None
    house: Path | None = None

    @model_validator(mode="before")
    @classmethod
    def _no_cap(cls, given: Any) -> Any:
        """TOML has no null."""
        return (
            given | {"modifier_cap": None}
            if isinstance(given, dict) and given.get("modifier_cap") == []
            else given
        )

    def switched(self, switches: Mapping[str, Switch], source: object, strict: bool = True) -> Self:
        """With every switch checked, and at its default unless it is given."""
        fields: dict[str, Any] = {key: (_kind(each), each.default) for key, each in switches.items()}
        config = ConfigDict(frozen=True, extra="forbid" if strict else "ignore")
        base = type("Rules", (Rules,), {"model_config": config})
        section = create_model("Section", rules=(create_model("Rules", __base__=base, **fields), ...))
        checked: Any = validated(section, {"rules": self.model_dump()}, source)
        return self.model_validate(checked.rules.model_dump())


def _kind(switch: Switch) -> Any:
    if isinstance(switch.default, bool):
        return bool
    if isinstance(switch.default, int):
        return Annotated[int, Field(ge=switch.least, le=switch.most)]
    return Literal[switch.values or (switch.default,)]


def declared(packs: Iterable[str], encoding: str | None = None) -> dict[str, Switch]:
    """These packs' switches, which each declares in its pack.toml."""
    found: dict[str, Switch] = {}
    for pack in packs:
        path, data = folders.document(folders.source(folders.folder_of(pack) / "pack.toml", encoding))
        given = data.get("switches")
        for key, switch in given.items() if isinstance(given, dict) else ():
            found[key] = validated(Switch, switch, f"{path}: switches.{key}")
    return found
