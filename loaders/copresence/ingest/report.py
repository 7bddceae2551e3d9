"""What a load did."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from copresence.errors import ExitCode

_REFUSALS_SHOWN = 20


@dataclass
class LoadReport:
    totals: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    copies: int = 0
    postponed: int = 0
    backlog: int = 0
    has_progressed: bool = False
    refused: dict[str, str] = field(default_factory=dict)
    unreachable: list[str] = field(default_factory=list)

    @property
    def exit_code(self) -> ExitCode:
        return ExitCode.FILES_REFUSED if self.refused or self.unreachable else ExitCode.OK

    def add(self, entry: dict[str, Any]) -> None:
        if entry["status"] == "loaded":
            self.totals[entry["feed"]].update(
                files=1, loaded=entry["lines_loaded"], rejected=entry["lines_rejected"]
            )

    def summary(self) -> list[str]:
        lines = [
            f"{feed}: loaded {counted(total['loaded'], 'line')} from "
            + counted(total["files"], "file")
            + (
                f"; rejected {counted(total['rejected'], 'line')} (see `copresence status`)."
                if total["rejected"]
                else "."
            )
            for feed, total in self.totals.items()
        ]
        if self.copies:
            lines.append(f"Passed over {counted(self.copies, 'file')} with known content.")
        if self.postponed:
            files = counted(self.postponed, "file")
            lines.append(f"Left {files} for the next run, as writing has not finished.")
        if self.backlog:
            lines.append(f"Left {counted(self.backlog, 'file')} for the next batch.")
        lines += self.unreachable
        for name, cause in list(self.refused.items())[:_REFUSALS_SHOWN]:
            lines.append(f"Refused {name}: {cause}.")
        if len(self.refused) > _REFUSALS_SHOWN:
            more = counted(len(self.refused) - _REFUSALS_SHOWN, "more file")
            lines.append(f"Refused {more}; audit.fct_files lists them.")
        return lines or ["No new files."]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
