"""Errors whose message is all that a user needs."""


class EntpasError(Exception):
    """The base of every error that the `entpas` command reports without a traceback."""


class ModelError(EntpasError):
    """A model cannot be found or loaded."""


class FaultyInputsError(EntpasError):
    """Ends a run in which some documents failed, each with a message of its own."""

    def __str__(self) -> str:
        return f"{self.args[0]:,} of the inputs had faults, and any others were written"


class InputError(EntpasError):
    """A fault in a user's file, at a line of it where one is known."""

    def __init__(self, source: str, line: int | None, problem: str) -> None:
        super().__init__(source, line, problem)
        self.source = source
        self.line = line
        self.problem = problem

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.problem}"
