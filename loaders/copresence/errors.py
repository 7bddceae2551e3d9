"""Failures that a user can act on, and the exit codes that tell them apart."""

from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    FILES_REFUSED = 1
    CANNOT_START = 2
    BUILD_FAILED = 3
    BUSY = 4
    STALE = 5


class UserError(Exception):
    """Shown as its message, without a traceback. The message names the cause and the remedy."""

    def __init__(self, message: str, exit_code: ExitCode = ExitCode.CANNOT_START) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class InboxError(UserError):
    """An inbox cannot be reached just now. That says nothing about its files."""


class RefusedFileError(Exception):
    """One input file cannot be loaded at all. The other files still are."""


def exit_code_of(error: Exception) -> ExitCode | None:
    """None for a fault in copresence itself, which deserves its traceback."""
    import duckdb

    if isinstance(error, UserError):
        return error.exit_code
    is_environment = isinstance(error, OSError | duckdb.OperationalError | duckdb.FatalException)
    return ExitCode.CANNOT_START if is_environment else None
