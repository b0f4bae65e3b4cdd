"""As much of msgspec as views and events need, in plain Python. It stands in for it in the sandbox.

So each view and event has one definition, though no C extension loads there.
"""

import dataclasses
import json as standard_json
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, ClassVar

_USUAL = dict.fromkeys(["frozen", "order", "array_like", "omit_defaults", "tag", "tag_field"])


class Struct:
    __struct_fields__: ClassVar[tuple[str, ...]] = ()
    __struct_config__: ClassVar[SimpleNamespace] = SimpleNamespace(**_USUAL)
    _defaults: ClassVar[dict[str, Any]] = {}
    _by_keyword: ClassVar[tuple[str, ...]] = ()
    _values: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls, kw_only: bool = False, **config: Any) -> None:
        super().__init_subclass__()
        cls.__struct_config__ = SimpleNamespace(**vars(cls.__struct_config__) | config)
        if cls.__struct_config__.tag is True or (
            cls.__struct_config__.tag_field and not config.get("tag")
        ):
            cls.__struct_config__.tag = cls.__name__
        own = [name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind)]
        cls._defaults = cls._defaults | {name: vars(cls)[name] for name in own if name in vars(cls)}
        by_keyword = [name for name in cls._by_keyword if name not in own]
        cls._by_keyword = (*by_keyword, *own) if kw_only else tuple(by_keyword)
        every = dict.fromkeys([*cls.__struct_fields__, *own])
        by_place = tuple(name for name in every if name not in cls._by_keyword)
        setattr(cls, "__match_args__", by_place)  # noqa: B010
        cls.__struct_fields__ = (*by_place, *cls._by_keyword)
        cls._values = attrgetter("__class__", *cls.__struct_fields__)
        cls.__init__ = _constructor(cls, by_place, cls._by_keyword, cls._defaults)  # type: ignore[method-assign]
        if cls.__struct_config__.frozen:
            cls.__setattr__ = cls.__delattr__ = _refuse_change  # type: ignore[method-assign, assignment]

    def __eq__(self, other: Any) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or type(self)._values(self) == type(self)._values(other)

    def __lt__(self, other: Any) -> bool:
        is_ordered = self.__struct_config__.order and type(other) is type(self)
        return astuple(self) < astuple(other) if is_ordered else NotImplemented

    def __le__(self, other: Any) -> bool:
        return bool(self < other or self == other)

    def __hash__(self) -> int:
        if not self.__struct_config__.frozen:
            raise TypeError(f"unhashable type: '{type(self).__name__}'")
        return hash(astuple(self))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in asdict(self).items())
        return f"{type(self).__name__}({fields})"


def _constructor(
    kind: type, by_place: Iterable[str], by_keyword: tuple[str, ...], defaults: Mapping[str, Any]
) -> Any:
    """Written out, as dataclasses do, since a loop over the fields would take most of a move."""
    names = [*by_place, "*", *by_keyword] if by_keyword else [*by_place]
    parameters = [f"{name}=_defaults[{name!r}]" if name in defaults else name for name in names]
    lines = [f"def __init__({', '.join(['_self', *parameters])}):", "_own = _self.__dict__"]
    for name in filter(str.isidentifier, names):
        if isinstance(default := defaults.get(name), list | dict | set | _Factory):
            make = "make" if isinstance(default, _Factory) else "copy"
            lines.append(f"if {name} is _defaults[{name!r}]: {name} = {name}.{make}()")
        lines.append(f"_own[{name!r}] = {name}")
    if hasattr(kind, "__post_init__"):
        lines.append("_self.__post_init__()")
    exec("\n ".join(lines), scope := {"_defaults": defaults})
    return scope["__init__"]


def _refuse_change(self: Struct, name: str, value: object = None) -> None:
    raise AttributeError(f"immutable type: '{type(self).__name__}'")


@dataclasses.dataclass
class _Factory:
    make: Callable[[], object]


def field(*, default: object = None, default_factory: Callable[[], object] | None = None) -> Any:
    return _Factory(default_factory) if default_factory else default


def asdict(struct: Struct) -> dict[str, Any]:
    return {name: getattr(struct, name) for name in struct.__struct_fields__}


def astuple(struct: Struct) -> tuple[Any, ...]:
    return tuple([getattr(struct, name) for name in struct.__struct_fields__])


def replace(struct: Struct, **changes: object) -> Any:
    return type(struct)(**asdict(struct) | changes)


def _plain(value: Any, hook: Callable[[Any], object] | None) -> object:
    """A value that JSON has no form for, as msgspec writes it."""
    if isinstance(value, Struct):
        config, fields = value.__struct_config__, asdict(value)
        if config.array_like:
            return [config.tag, *fields.values()] if config.tag else [*fields.values()]
        if config.omit_defaults:
            fields = {n: v for n, v in fields.items() if v is not value._defaults.get(n, fields)}
        return {config.tag_field or "type": config.tag, **fields} if config.tag else fields
    if isinstance(value, set | frozenset):
        return [*value]
    if isinstance(value, Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    if not hook:
        raise TypeError(f"Encoding objects of type {type(value).__name__} is unsupported")
    return hook(value)


def _encoder(enc_hook: Callable[[Any], object] | None = None) -> SimpleNamespace:
    own = standard_json.JSONEncoder(
        ensure_ascii=False, separators=(",", ":"), default=lambda value: _plain(value, enc_hook)
    )
    return SimpleNamespace(encode=lambda value: own.encode(value).encode())


Meta = SimpleNamespace
structs = SimpleNamespace(asdict=asdict, astuple=astuple, replace=replace)
json = SimpleNamespace(Encoder=_encoder, encode=_encoder().encode)
