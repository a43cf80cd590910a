"""The kinds of text that approvals store."""

from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from ecluse.errors import invalid
from ecluse.values import Key, Text

Id = Key
Comment = Text
Label = Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")]
Email = Annotated[str, Field(max_length=320, pattern=r"^[^@\s\x00,;<>]+@[^@\s\x00,;<>]+$")]

_ID: TypeAdapter[str] = TypeAdapter(Id)


def checked_id(value: object, name: str) -> str:
    try:
        return _ID.validate_python(value)
    except ValidationError as error:
        raise invalid(error.errors(), at=name) from None
