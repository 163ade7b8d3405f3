"""The base class of every input model, and clear messages for pydantic's errors."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Annotated, Any, Self

from pydantic import VERSION, BaseModel, ConfigDict, TypeAdapter, ValidationError, model_validator
from pydantic_core import ErrorDetails

from mugging.errors import MuggingError, quoted, shortened
from mugging.parsing.text import Words

# Building each model's schema on first use saves about 12 ms of every `mug` command. Before 2.14,
# pydantic cannot write such a model as JSON if it has only been used inside another.
_BUILD_ON_FIRST_USE = [int(part) for part in VERSION.split(".")[:2]] >= [2, 14]

_MOST_KEYS = 50
"""No model has as many keys, so data with more is refused in any case."""


class Model(BaseModel):
    """An immutable record whose keys may be typed loosely, but must all be known."""

    # The models that load at start-up write an empty default as `Field(default=[])`, which pydantic copies.
    # With `default_factory=list`, pydantic would load Python's tokenizer to inspect it, which is slow.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=_BUILD_ON_FIRST_USE)

    @model_validator(mode="before")
    @classmethod
    def _prepare(cls, data: object) -> object:
        if isinstance(data, dict) and not data.keys() <= cls.__pydantic_fields__.keys():
            data = _respell(data, key_words(cls))
        return cls._complete(data)

    @classmethod
    def _complete(cls, data: object) -> object:
        """A hook to check or complete `data` before validation. Its keys are already spelt properly."""
        return data

    @classmethod
    def read(cls, data: object, context: object = None) -> Self:
        """Like `model_validate`, but raises `MuggingError` for the first fault."""
        try:
            return cls.model_validate(data, context=context)
        except ValidationError as error:
            raise next(faults(error)) from None

    @classmethod
    def read_field(cls, name: str, value: object) -> Any:
        """Validate `value` as the field `name`, and return it in its clean form.

        Raises:
            MuggingError: It is not valid for that field.
        """
        try:
            return _field_reader(cls, name).validate_python(value)
        except ValidationError as error:
            raise next(faults(error)) from None


@cache
def _field_reader(model: type[Model], name: str) -> TypeAdapter[Any]:
    field = model.model_fields[name]
    annotated: Any = Annotated[field.annotation, *field.metadata, None]
    return TypeAdapter(annotated)


@cache
def key_words(model: type[Model]) -> Words[str]:
    """The keys of `model`, in any spelling."""
    return Words.of(sorted(model.model_fields))


def loosely(data: object, key: str) -> object:
    """The value of `key`, or None, in data that has not been validated and so may spell it loosely."""
    if not isinstance(data, dict):
        return None
    if key in data:
        return data[key]
    wanted = _one_word(key)
    return next((value for typed, value in islice(data.items(), _MOST_KEYS) if wanted.get(typed)), None)


@cache
def _one_word(key: str) -> Words[str]:
    return Words.of([key])


def _respell(data: dict[object, object], keys: Words[str]) -> dict[str, object]:
    proper = {}
    for typed, value in data.items():
        key = keys.get(typed)
        if key is None:
            raise MuggingError("unknown_key", shortened(str(typed)), **keys.hint(typed, "key"))
        if key in proper:
            raise MuggingError("repeated_key", key)
        proper[key] = value
    return proper


_CODES = {
    "missing": "missing",
    "greater_than_equal": "too_low",
    "less_than_equal": "too_high",
    "string_type": "not_text",
    "string_too_long": "too_long",
    "too_long": "too_many",
    "model_type": "not_object",
    "dict_type": "not_object",
    "list_type": "not_list",
    "tuple_type": "not_list",
}


def faults(error: ValidationError) -> Iterator[MuggingError]:
    """Convert each of pydantic's errors to a `MuggingError` that names its field."""
    return map(_explain, error.errors(include_url=False))


def _explain(fault: ErrorDetails) -> MuggingError:
    context = fault.get("ctx", {})
    path = [str(part) for part in fault["loc"]]
    if path[:1] == ["scenario"] and (len(path) > 1 or "error" in context):
        del path[0]  # A scenario's fields have the same names in a request as in a file.
    cause = context.get("error")
    if not isinstance(cause, MuggingError):
        limit = context.get("ge", context.get("le", context.get("max_length", "")))
        code = _CODES.get(fault["type"], "invalid")
        cause = MuggingError(code, value=quoted(fault["input"]), limit=limit, reason=fault["msg"])
    if cause.field:
        path.append(cause.field)
    return cause.at(".".join(path))
