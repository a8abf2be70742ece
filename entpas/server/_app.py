"""The routes."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from entpas import __version__
from entpas.ello import corpus
from entpas.errors import EntpasError, ModelError
from entpas.io.json_lines import escape_surrogates
from entpas.io.units import Unit
from entpas.japanese import inputs
from entpas.japanese.views.chunks import DEFAULT_SIZE
from entpas.loading import load_ello, load_japanese
from entpas.pretrained import find_model, model_cards
from entpas.runtime.cores import usable_cores
from entpas.runtime.model_file import is_exported
from entpas.server._bodies import BODY_SCHEMA, Options, read_body
from entpas.server._guard import Guard
from entpas.server.jobs import Job, Shelf, StoppedError
from entpas.streaming import ello, japanese
from entpas.streaming.tasks import SMALL_BATCHES, Task

QUEUE_SIZE = 32
"""The requests that may be at work or waiting."""
_MEDIA_TYPES = {
    **dict.fromkeys(("json", "chunks"), "application/x-ndjson"),
    **dict.fromkeys(("csv", "script"), "text/csv"),
    **{"html": "text/html", "xml": "application/xml"},
}
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "connect-src 'self'; img-src data:; frame-src blob:",
}
_REFUSALS = {
    400: "The input or an option has a fault.",
    403: "The Host or the Origin is foreign.",
    413: "The body is too large.",
    500: "The model cannot be loaded.",
    503: "The queue is full.",
}


class Problem(BaseModel):
    detail: str


class Progress(BaseModel):
    progress: float = Field(ge=0, le=1)


class _Queue:
    def __init__(self) -> None:
        self.jobs: dict[object, Job] = {}
        # With two at least, a book does not hold up a sentence.
        self._threads = ThreadPoolExecutor(max(2, usable_cores()))

    async def answer(
        self,
        request: Request,
        options: Any,
        task: Task,
        formats: Mapping[str, str],
        split: Callable[..., Iterable[Unit]],
    ) -> Response:
        if len(self.jobs) >= QUEUE_SIZE:
            raise HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "5"})
        name = options.job if options.job and options.job not in self.jobs else object()
        job = self.jobs[name] = Job()
        try:
            source, file_format = await read_body(request, options, options.input, formats)
            queued = self._threads.submit(job.run, task, split(source, file_format), SMALL_BATCHES)
            work = asyncio.wrap_future(queued)
            while not (await asyncio.wait([work], timeout=0.2))[0]:
                job.is_stopped = job.is_stopped or await request.is_disconnected()
                if job.is_stopped and queued.cancel():  # It had not begun.
                    raise StoppedError
            text = work.result()
        except (StoppedError, ClientDisconnect):
            return Response(status_code=400)  # Nobody reads it.
        except EntpasError as error:
            raise HTTPException(500 if isinstance(error, ModelError) else 400, escape_surrogates(str(error))) from error
        finally:
            job.is_stopped = True
            del self.jobs[name]
        return Response(
            escape_surrogates(text), headers=_HEADERS, media_type=_MEDIA_TYPES.get(options.output, "text/plain")
        )


def make_app(japanese_model: dict[str, Any], ello_model: dict[str, Any], hosts: frozenset[str] | None) -> FastAPI:
    """The first two are the arguments of `load_japanese` and of `load_ello`. `hosts` is for the `Guard`."""
    # FastAPI's own pages of documentation load their scripts from outside, and its telemetry can export errors.
    silent: Any = dict.fromkeys(("tracing", "metrics", "logs", "auto_configure"), False)
    app = FastAPI(title="entpas", version=__version__, docs_url=None, redoc_url=None, telemetry=silent)
    app.add_middleware(Guard, hosts=hosts)
    queue, analyzers, resolvers = _Queue(), Shelf(load_japanese), Shelf(load_ello)
    models = {"analyze": _models("japanese", japanese_model["model"]), "ello": _models("ello", ello_model["model"])}
    outputs = {"analyze": japanese.OUTPUTS, "ello": ello.OUTPUTS}

    class JapaneseOptions(Options):
        model: _one_of(models["analyze"]) = next(iter(models["analyze"]))  # type: ignore[valid-type]
        input: _one_of(inputs.FORMATS.values()) | None = None  # type: ignore[valid-type]
        output: _one_of(japanese.OUTPUTS) = "json"  # type: ignore[valid-type]
        threshold: float | None = Field(None, ge=0, le=1)
        chunk_size: int = Field(DEFAULT_SIZE, ge=1)

    class ElloOptions(Options):
        model: _one_of(models["ello"]) = next(iter(models["ello"]))  # type: ignore[valid-type]
        input: _one_of(corpus.FORMATS.values()) | None = None  # type: ignore[valid-type]
        output: _one_of(ello.OUTPUTS) = "json"  # type: ignore[valid-type]

    @app.post("/analyze", **_description(japanese.OUTPUTS))
    async def analyze(request: Request, options: Annotated[JapaneseOptions, Query()]) -> Response:
        """Analyses Japanese, and answers what `entpas analyze` writes."""
        arguments = japanese_model | {"model": models["analyze"][options.model]}
        settings = options.model_dump(include={"output", "delimiter", "threshold", "chunk_size"})
        task = japanese.JapaneseTask(arguments, **settings, load=analyzers)
        return await queue.answer(request, options, task, inputs.FORMATS, inputs.split_source)

    @app.post("/ello", **_description(ello.OUTPUTS))
    async def resolve(request: Request, options: Annotated[ElloOptions, Query()]) -> Response:
        """Resolves Spanish *ello*, and answers what `entpas ello` writes."""
        arguments = ello_model | {"model": models["ello"][options.model]}
        task = ello.ElloTask(arguments, options.output, options.delimiter, load=resolvers)
        return await queue.answer(request, options, task, corpus.FORMATS, corpus.split_source)

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """Has the number of `requests` at work or waiting, and each route's `models` and `outputs`."""
        names = {route: list(known) for route, known in models.items()}
        return {
            "status": "ok",
            "version": __version__,
            "requests": len(queue.jobs),
            "models": names,
            "outputs": outputs,
        }

    @app.get("/progress/{job}", responses={404: {"model": Problem}, "4XX": {"model": Problem}})
    async def progress(job: str) -> Progress:
        """How much of a request is done, while it lasts."""
        if job not in queue.jobs:
            raise HTTPException(404, "no request of that name is at work")
        return Progress(progress=queue.jobs[job].progress)

    @app.get("/", response_class=HTMLResponse)
    async def page() -> Response:
        return HTMLResponse(Path(__file__).with_name("page.html").read_text(encoding="utf-8"), headers=_HEADERS)

    @app.exception_handler(RequestValidationError)
    async def refuse_options(_: Request, error: RequestValidationError) -> Response:
        problems = [f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors()]
        return JSONResponse({"detail": "\n".join(problems)}, 400)

    return app


def _models(predictor: str, chosen: str) -> dict[str, str]:
    """By name, the server's own model and then the shipped ones that need no torch. A request can name no file."""
    shipped = [name for name, card in model_cards().items() if card.get("registered_predictor_name") == predictor]
    models = {Path(chosen).name: chosen}
    return models | {name: name for name in shipped if name not in models and is_exported(find_model(name))}


def _one_of(values: Iterable[str]) -> Any:
    return Literal[tuple(dict.fromkeys(values))]


def _description(outputs: Iterable[str]) -> dict[str, Any]:
    """Of a route, for OpenAPI. With 4XX described, FastAPI adds no 422 of its own."""
    content = {_MEDIA_TYPES.get(output, "text/plain"): {"schema": {"type": "string"}} for output in outputs}
    responses: dict[int | str, Any] = {200: {"description": "The output, in UTF-8.", "content": content}}
    responses |= {code: {"description": reason, "model": Problem} for code, reason in _REFUSALS.items()}
    responses["4XX"] = {"model": Problem}
    return {"response_class": Response, "responses": responses, "openapi_extra": {"requestBody": BODY_SCHEMA}}
