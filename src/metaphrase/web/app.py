"""The routes."""

import mimetypes
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from metaphrase.analyzer import Analyzer
from metaphrase.records import Analysis, Pair
from metaphrase.web import answers
from metaphrase.web.bodies import Batch, JsonRoute, PageText, Refusal, Text, Words
from metaphrase.web.guard import Guard
from metaphrase.web.uploads import read_upload
from metaphrase.web.view import view
from metaphrase.web.workers import Workers

_PAGE = Path(__file__).with_name("page")
_REFUSALS = {
    400: "The body is not JSON, or the host name is not served.",
    403: "The request comes from a page of another origin.",
    408: "The body arrived too slowly.",
    413: "The body is too large.",
    422: "A field is missing, unknown or unusable.",
    503: "The server is busy.",
}


def create_app(analyzer: Analyzer, hosts: Sequence[str] = (), origins: Sequence[str] = ()) -> FastAPI:
    """The ASGI application. It answers to this machine's own addresses and `hosts`, and to pages at `origins`."""
    # FastAPI's interactive docs are off because they load their scripts from a CDN.
    app = FastAPI(title="metaphrase", version=version("metaphrase"), docs_url=None, redoc_url=None)
    workers = Workers(analyzer.options.threads)
    app.include_router(_api(analyzer, workers))
    app.include_router(_page_calls(analyzer, workers))
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which a browser will not run
    app.mount("/page", StaticFiles(directory=_PAGE))
    origins = [origin.lower().rstrip("/") for origin in origins]
    app.add_middleware(Guard, hosts=hosts, origins=origins)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers at once, however busy the server is."""
        return {"status": "ok", "model": analyzer.model.id}

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html")

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        # FastAPI's own answer is a nested list that repeats the whole input.
        problem = max(error.errors(), key=lambda problem: len(problem["loc"]))
        place = ".".join(str(part) for part in problem["loc"][1:]) or "body"
        return JSONResponse({"detail": f"{' '.join(place.split()):.80}: {problem['msg']}"}, 422)

    @app.exception_handler(ClientDisconnect)
    async def left(request: Request, error: ClientDisconnect) -> Response:
        return Response(status_code=499)  # nobody reads it

    return app


def _api(analyzer: Analyzer, workers: Workers) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": Refusal, "description": description} for status, description in _REFUSALS.items()
    }
    api = APIRouter(prefix="/api", route_class=JsonRoute, responses=refusals)

    @api.post("/analyze", response_model=Analysis)
    async def analyze(body: Text, request: Request) -> Response:
        """The record of one text. Offsets count code points."""
        return await workers.answer(request, answers.record(analyzer, body.document()))

    @api.post("/batch", response_model=list[Analysis])
    async def batch(body: Batch, request: Request) -> Response:
        """The records of several texts, in order."""
        return await workers.answer(request, answers.records(analyzer, body.documents()))

    @api.post("/pair", response_model=Pair)
    async def pair(body: Words, request: Request) -> Response:
        """Whether two words are metaphorical together, and their mapping."""
        work = answers.result(lambda: analyzer.pair(body.first, body.second, body.relation).to_dict())
        return await workers.answer(request, work)

    return api


def _page_calls(analyzer: Analyzer, workers: Workers) -> APIRouter:
    calls = APIRouter(prefix="/api", route_class=JsonRoute, include_in_schema=False)
    with_options = cache(analyzer.with_options)

    @calls.post("/view")
    async def page_view(body: PageText, request: Request) -> Response:
        switches = body.model_dump(exclude={"text"}, exclude_none=True)
        changes = {name: value for name, value in switches.items() if value != getattr(analyzer.options, name)}

        def parts() -> Iterator[dict[str, Any]]:
            yield from view(with_options(**changes) if changes else analyzer, body.text)

        return await workers.stream(request, answers.lines(parts()))

    @calls.post("/text")
    async def file_text(suffix: str, request: Request) -> Response:
        content = await request.body()
        return await workers.answer(request, answers.result(lambda: read_upload(content, suffix)))

    return calls
