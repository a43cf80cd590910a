"""The kinds of text that approvals store."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from ecluse.errors import invalid
from ecluse.values import Key, Text, without_nul

Id = Key
Comment = Text
Label = Annotated[str, Field(max_length=500), AfterValidator(without_nul)]


def _one_address(text: str) -> str:
    if not re.fullmatch(r"[^@\s\0,;<>]+@[^@\s\0,;<>]+", text):
        raise ValueError("is not one e-mail address, such as ana@example.com")
    return text


Email = Annotated[str, Field(max_length=320), AfterValidator(_one_address)]

_ID: TypeAdapter[str] = TypeAdapter(Id)


def checked_id(value: object, name: str) -> str:
    try:
        return _ID.validate_python(value)
    except ValidationError as error:
        raise invalid(error.errors(), at=name) from None


def optional_id(actor: str | None) -> str | None:
    """The checked id of an actor who may be left out."""
    return None if actor is None else checked_id(actor, "actor")
