"""The threads that analyze, so that the event loop stays free to answer."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastapi import HTTPException, Request, Response
from pydantic_core import to_json

from metaphrase.errors import InputError
from metaphrase.web import limits

_log = logging.getLogger("metaphrase")


class Workers:
    def __init__(self, threads: int) -> None:
        self._short = ThreadPoolExecutor(threads, "metaphrase-short")
        self._long = ThreadPoolExecutor(1, "metaphrase-long")

    async def answer(self, request: Request, work: Callable[[], Any]) -> Response:
        """The JSON of what `work` returns."""
        pool = self._long if len(await request.body()) > limits.SHORT_BYTES else self._short
        return Response(await asyncio.wrap_future(pool.submit(_json_of, work)), media_type="application/json")


def _json_of(work: Callable[[], Any]) -> bytes:
    try:
        return to_json(work(), inf_nan_mode="null")  # a number such as 1e999 in `meta` is read as infinite
    except InputError as error:
        raise HTTPException(422, str(error)) from None
    except Exception as error:
        # The error's message is left out, because it may quote the user's text.
        _log.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        raise HTTPException(500, "the analysis failed; the server's log says where") from None
