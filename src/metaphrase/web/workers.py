"""The threads that analyze, so that the event loop stays free to answer. Work stops when its client has left."""

import asyncio
import logging
import time
import traceback
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from fastapi import HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from metaphrase.errors import MetaphraseError
from metaphrase.web import limits

_TURN_SECONDS = 0.05
_log = logging.getLogger("metaphrase")


class Workers:
    """Work is an iterator of the answer's bytes. Between two items it can be stopped, or give way to other work."""

    def __init__(self, threads: int) -> None:
        self._short = ThreadPoolExecutor(threads, "metaphrase-short")
        self._long = ThreadPoolExecutor(1, "metaphrase-long")

    async def answer(self, request: Request, work: Iterator[bytes]) -> Response:
        return Response(b"".join([piece async for piece in self._turns(request, work)]), media_type="application/json")

    async def stream(self, request: Request, work: Iterator[bytes]) -> Response:
        """Send each piece when it is ready. A failure after the first can only end the answer early."""
        turns = self._turns(request, work)
        first = await anext(turns)

        async def pieces() -> AsyncIterator[bytes]:
            yield first
            with suppress(HTTPException, ClientDisconnect):
                async for piece in turns:
                    yield piece

        return StreamingResponse(pieces(), media_type="application/jsonl")

    async def _turns(self, request: Request, work: Iterator[bytes]) -> AsyncIterator[bytes]:
        pool = self._long if len(await request.body()) > limits.SHORT_BYTES else self._short
        while True:
            piece, is_done = await asyncio.wrap_future(pool.submit(_turn, work))
            yield piece
            if is_done:
                return
            if await request.is_disconnected():
                raise ClientDisconnect


def _turn(work: Iterator[bytes]) -> tuple[bytes, bool]:
    """What the work gives in one turn, and whether that is all."""
    pieces, deadline = [], time.monotonic() + _TURN_SECONDS
    try:
        for piece in work:
            pieces.append(piece)
            if time.monotonic() > deadline:
                return b"".join(pieces), False
    except MetaphraseError as error:
        raise HTTPException(422, str(error)) from None
    except Exception as error:
        # The error's message is left out, because it may quote the user's text.
        _log.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        raise HTTPException(500, "the analysis failed; the server's log says where") from None
    return b"".join(pieces), True
