"""Refuses a request before its body is read: one from another site's page, or one that is too large."""

import re

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 64_000_000
"""Bytes."""
_TOO_LARGE = f"this request is past the limit of {MAX_BODY:,} bytes; split it, or use the command line"
_PORT = re.compile(r":\d+$")


class Guard:
    """`hosts` are the names that the server goes by, or None where it may have any."""

    def __init__(self, app: ASGIApp, hosts: frozenset[str] | None) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(Headers(scope=scope))):
            await refusal(scope, receive, send)
            return
        received = 0

        async def receive_within_limit() -> Message:
            """A body in chunks does not say its size beforehand."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY:
                raise HTTPException(413, _TOO_LARGE)
            return message

        await self._app(scope, receive_within_limit, send)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "").lower()
        if self._hosts is not None and _PORT.sub("", host) not in self._hosts:
            return JSONResponse({"detail": "this server answers only to its own address"}, 403)
        if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
            return JSONResponse({"detail": "this server answers no page but its own"}, 403)
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return JSONResponse({"detail": _TOO_LARGE}, 413)
        return None
