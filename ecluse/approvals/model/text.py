"""The kinds of text that approvals store."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from pydantic_core import PydanticCustomError

from ecluse.errors import invalid
from ecluse.values import Key, Strict, Text, without_nul

LONGEST_LABEL = 500

Id = Key
Comment = Text
Label = Annotated[str, Field(max_length=LONGEST_LABEL), AfterValidator(without_nul)]


def is_address(text: str) -> bool:
    """Whether mail could be sent to this e-mail address, by its form. DNS is not asked."""
    from email_validator import EmailNotValidError, validate_email  # Slow to import.

    try:
        # The library refuses these two endings, which companies' own mail servers do use.
        validate_email(
            re.sub(r"(?i)\.(local|test)\Z", ".example", text), check_deliverability=False
        )
    except EmailNotValidError:
        return False
    return True


def _one_address(text: str) -> str:
    if not is_address(text):
        raise PydanticCustomError(
            "email_address", "is not one e-mail address, such as ana@example.com"
        )
    return text


# It is checked when it is saved, and not when it is read: earlier versions stored odd ones.
Email = Annotated[str, Field(max_length=320), AfterValidator(without_nul)]


class NewAddress(Strict):
    """An e-mail address that is about to be saved."""

    email: Annotated[Email, AfterValidator(_one_address)]


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    is_plain = text.isprintable() and not re.search(r"[\s\\]", text)
    if not (is_plain and parts.scheme in ("http", "https") and parts.hostname):
        raise ValueError("is not an https or http address, such as https://example.com/quote.pdf")
    return text


class Link(Strict):
    """A document to read before deciding."""

    title: Annotated[Label, Field(min_length=1)]
    url: Annotated[str, Field(max_length=2000), AfterValidator(_web_address)]


_ID: TypeAdapter[str] = TypeAdapter(Id)


def checked_id(value: object, name: str) -> str:
    """Return a value that is a valid id, or raise `Invalid` about the argument `name`."""
    try:
        return _ID.validate_python(value)
    except ValidationError as error:
        raise invalid(error.errors(), at=name) from None


def optional_id(actor: str | None) -> str | None:
    """The checked id of an actor who may be left out."""
    return None if actor is None else checked_id(actor, "actor")
