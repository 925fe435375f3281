"""The bodies of requests and of refusals, and how JSON is read."""

from codecs import BOM_UTF8
from collections.abc import Callable, Coroutine
from typing import Any, Literal

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field, StrictInt
from pydantic_core import from_json
from starlette.datastructures import MutableHeaders

from metaphrase.options import GlossMode
from metaphrase.records import Document
from metaphrase.web import limits


class Text(BaseModel, extra="forbid"):
    """A text, with the id and metadata that its record will carry."""

    text: str = Field(examples=["Critics attacked the plan, so the board pulled the plug."])
    id: str | StrictInt | None = Field(None, description='By default, its place in the request, from "1".')
    meta: dict[str, Any] = {}

    def document(self, number: int = 1) -> Document:
        return Document(self.text, str(number if self.id is None else self.id), self.meta)


class Batch(BaseModel, extra="forbid"):
    texts: list[str | Text] = Field(
        max_length=limits.BATCH_TEXTS, fail_fast=True, examples=[["Prices soared.", "Hope faded."]]
    )

    def documents(self) -> list[Document]:
        return [
            Document(text, str(number)) if isinstance(text, str) else text.document(number)
            for number, text in enumerate(self.texts, 1)
        ]


class PageText(BaseModel, extra="forbid"):
    """The page's text and its switches. One that is left out keeps the server's setting."""

    text: str
    worn: bool | None = None
    gloss: GlossMode | None = None


class Words(BaseModel, extra="forbid"):
    """Two words in reading order."""

    first: str = Field(examples=["blind"])
    second: str = Field(examples=["alley"])
    relation: Literal["subject-verb", "verb-object", "adjective-noun"] | None = None


class Refusal(BaseModel):
    detail: str = Field(description="One line that names the cause.")


class _JsonRequest(Request):
    async def json(self) -> Any:
        # Unlike the standard library's parser, this one refuses lone surrogates, NaN and deep nesting.
        try:
            return from_json((await self.body()).removeprefix(BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise HTTPException(400, f"the body must be JSON, in UTF-8 without lone surrogates: {error}") from error


class JsonRoute(APIRoute):
    """Reads every body as JSON, since `curl -d` and many scripts declare another type."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            return await handler(_JsonRequest(request.scope, request.receive))

        return handle
