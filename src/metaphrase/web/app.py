"""The routes."""

import mimetypes
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from metaphrase.analyzer import Analyzer
from metaphrase.records import Analysis, Pair
from metaphrase.web.bodies import Batch, JsonRoute, Refusal, Text, Words
from metaphrase.web.guard import Guard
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
    app.include_router(_api(analyzer))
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

    return app


def _api(analyzer: Analyzer) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": Refusal, "description": description} for status, description in _REFUSALS.items()
    }
    api = APIRouter(prefix="/api", route_class=JsonRoute, responses=refusals)
    workers = Workers(analyzer.options.threads)

    @api.post("/analyze", response_model=Analysis)
    async def analyze(body: Text, request: Request) -> Response:
        """The record of one text. Offsets count code points."""
        return await workers.answer(request, lambda: analyzer.analyze(body.document()).to_dict())

    @api.post("/batch", response_model=list[Analysis])
    async def batch(body: Batch, request: Request) -> Response:
        """The records of several texts, in order."""
        analyses = analyzer.analyze_many(body.documents())
        return await workers.answer(request, lambda: [analysis.to_dict() for analysis in analyses])

    @api.post("/pair", response_model=Pair)
    async def pair(body: Words, request: Request) -> Response:
        """Whether two words are metaphorical together, and their mapping."""
        return await workers.answer(request, lambda: analyzer.pair(body.first, body.second, body.relation).to_dict())

    @api.post("/view", include_in_schema=False)
    async def page_view(body: Text, request: Request) -> Response:
        return await workers.answer(request, lambda: view(analyzer, analyzer.analyze(body.document())))

    return api
