"""Starts Ray so that it tells nobody of it. Ray reads its settings as it is imported, so this imports it late."""

import os
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType
from unittest.mock import patch

from entpas.errors import EntpasError, import_extra


def import_ray() -> ModuleType:
    """With no cluster to join, Ray is set to use loopback alone, and a token that is never written to a file."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if _is_local():
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # Despite its name, it holds on Linux too.
        os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))
    import_extra("ray.data", "ray")
    return import_extra("ray", "ray")


def connect() -> None:
    """Joins the cluster at RAY_ADDRESS, or else starts an instance that ends with this process."""
    ray = import_ray()
    if ray.is_initialized():
        return
    with _in_plain_words(), _with_no_dashboard():
        if _is_local():
            ray.init("local", include_dashboard=False)
        else:
            ray.init()


def start_head(port: int) -> None:
    """Does what `ray start --head` does. Its processes outlive this one, until `ray stop`."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    start = import_extra("ray.scripts.scripts", "ray").start
    with _in_plain_words(), _with_no_dashboard():
        start.main(["--head", f"--port={port}", "--include-dashboard=false"], standalone_mode=False)


def _is_local() -> bool:
    return os.environ.get("RAY_ADDRESS", "") in ("", "local")


def _with_no_dashboard() -> AbstractContextManager:
    """Ray has no switch that keeps the dashboard's process from starting, so the method that starts it is replaced.

    Even with the dashboard and the usage statistics off, that process asks the clouds' metadata addresses where it
    runs, and on a cluster it reports that the statistics are off (`usage_stats_head.py`). It does nothing else then.
    """
    return patch("ray._private.node.Node.start_api_server")


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Ray's errors as it starts have no common base.
        raise EntpasError(f"cannot start or join Ray: {error}") from error
