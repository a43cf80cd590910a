"""Answers whose numbers keep every digit. FastAPI would write a Decimal as a string."""

from fastapi import Response
from pydantic import BaseModel

from ecluse.approvals.model.data import write_json


def exact(answer: BaseModel, status: int = 200) -> Response:
    return Response(write_json(answer), status, media_type="application/json")
