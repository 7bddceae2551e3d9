"""One topic of a status report."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Section:
    title: str
    # The same facts twice: as values for a program, and as sentences for a person.
    figures: dict[str, Any] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    # Shown after every run as well as by `status`.
    headline: str | None = None
    warnings: list[str] = field(default_factory=list)
