"""What a page may send, how it is read, and how it is refused."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic import Json as JsonText
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from assistant.config import debugging
from assistant.errors import AssistantError, unforeseen
from assistant.files import Model, plain
from assistant.table import MAX_LINE
from assistant.web.access import Role
from assistant.web.reader import MAX_CLAUSE

MAX_BODY = 4096


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Nothing(_Body):
    pass


class Say(_Body):
    text: str = Field(max_length=MAX_LINE, pattern=r"\S")
    key: Annotated[str, Field(max_length=64)] | None = None
    list: int | None = None


class Tap(_Body):
    intent: str = Field(max_length=60)
    slots: dict[str, Any] = Field(default={})
    text: str = Field(max_length=MAX_LINE)  # what the log calls it
    key: Annotated[str, Field(max_length=64)] | None = None


class Form(BaseModel):
    character: str | None = None
    move: str = ""
    question: int | None = None
    button: str | None = None
    said: JsonText[dict[str, Any]] = Field(default={})


class Upload(BaseModel):
    name: str = Field(max_length=200)


class Seat(_Body):
    character: str | None


class Renew(_Body):
    role: Role


class Mute(_Body):
    muted: bool


class Clause(_Body):
    text: str = Field(max_length=MAX_CLAUSE)
    delay: float = Field(default=0, ge=0, le=30)


class Earlier(BaseModel):
    before: int = Field(ge=0)


class Code(BaseModel):
    role: Role = "player"
    network: int = Field(default=0, ge=0)


async def raw(request: Request, kind: str, most: int, advice: str) -> bytes:
    # Another site's form can post plain text with no questions asked, but not these kinds.
    if not request.headers.get("content-type", "").startswith(kind):
        raise HTTPException(415, f"Send {kind}.")
    sent = bytearray()
    async for chunk in request.stream():
        sent += chunk
        if len(sent) > most:
            raise HTTPException(413, f"That is too long. {advice}")
    return bytes(sent)


async def body(request: Request, model: type[Model]) -> Model:
    sent = await raw(request, "application/json", MAX_BODY, f"Keep it under {MAX_LINE} characters.")
    with _checked():
        return model.model_validate_json(sent)


def query(request: Request, model: type[Model]) -> Model:
    with _checked():
        return model.model_validate(dict(request.query_params))


@contextmanager
def _checked() -> Iterator[None]:
    try:
        yield
    except ValidationError as failure:
        error = failure.errors()[0]
        raise HTTPException(
            400, f"{'.'.join(map(str, error['loc'])) or 'The request'}: {error['msg']}."
        ) from None


async def refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, AssistantError | ClientDisconnect):
        return JSONResponse({"error": str(error)}, 409)
    # The details go to the terminal, since they could quote a secret roll.
    logging.getLogger(__name__).error(plain(unforeseen(error)), exc_info=error if debugging() else None)
    return JSONResponse({"error": "Something went wrong. The MC's terminal says what."}, 500)
