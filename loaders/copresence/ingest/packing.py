"""The SQL that packs lines which differ in a few fields only into one row with a list of those.

Where those fields end the line, all before them is one text that many lines repeat. The lines are
then grouped by that text, and it is split and checked once for each group.
"""

from collections.abc import Sequence
from dataclasses import replace

from copresence.ingest.delimited import checked_cells, is_filler_sql, typed_lines
from copresence.ingest.feed import SKIPPED, Cut, Part
from copresence.ingest.layouts import Parser
from copresence.ingest.times import is_local_sql


def cut_before(parser: Parser, varying: Sequence[str]) -> Cut | None:
    """Where to cut lines so that the varying fields, and no others, come after the cut."""
    fixed = [int(column.source) for name, column in parser.columns if name not in varying]
    moving = [int(column.source) for name, column in parser.columns if name in varying]
    # Times that may lack a zone are checked against each other, so they have to stay together.
    has_zones = all(
        is_local_sql(field.name, dict(parser.columns)[field.name].time_format) == "false"
        for field in parser.fields
        if field.kind == "time" and parser.has(field.name)
    )
    is_plain = has_zones and not parser.quoted and parser.delimiter.isascii()
    if is_plain and moving and max(fixed) < min(moving):
        return Cut(ord(parser.delimiter), parser.width - max(fixed))
    return None


def packed_lines(
    part: Part, varying: Sequence[str], faults: Sequence[tuple[str, str]], open_end: str
) -> str:
    """A query over `lines`: the other fields, is_local, reject_reason and the list `lines`.

    `faults` and `open_end` are those of `typed_lines`, and concern varying fields only.
    """
    parser: Parser = part.parser
    fixed = ", ".join(field.name for field in parser.fields if field.name not in varying)
    given = list(filter(parser.has, varying))
    lines = f"list(struct_pack({', '.join(['file_id', 'line_number', *given])})) as lines"
    cut = cut_before(parser, varying)
    if not cut:
        return f"""
            select {fixed}, is_local, reject_reason, {lines}
            from ({typed_lines(part, faults, open_end)}) group by all
        """
    start, ending = _halves(parser, varying, cut)
    groups = f"""(
        select start as line, fault as later_fault,
            case when {" and ".join(f"{name} is null" for name in given)}
            then {is_filler_sql(ending)} end as ends_as_filler,
            {lines}
        from ({checked_cells(part, ending, "lines", faults, open_end)}) group by all
    )"""
    return f"""
        select {fixed}, is_local,
            case when coalesce(fault, '{SKIPPED}') = '{SKIPPED}' then coalesce(later_fault, fault)
            when ends_as_filler and {is_filler_sql(start)} then '{SKIPPED}'
            else fault end as reject_reason,
            lines
        from ({checked_cells(part, start, groups, (), open_end)})
    """


def _halves(parser: Parser, varying: Sequence[str], cut: Cut) -> tuple[Parser, Parser]:
    def half(first: int, width: int, *, is_varying: bool) -> Parser:
        header = (parser.header_line or "").split(parser.delimiter)[first : first + width]
        return replace(
            parser,
            fields=tuple(field for field in parser.fields if (field.name in varying) == is_varying),
            columns=tuple(
                (name, replace(column, source=int(column.source) - first))
                for name, column in parser.columns
                if (name in varying) == is_varying
            ),
            width=width,
            header_line=parser.header_line and parser.delimiter.join(header),
        )

    kept = parser.width - cut.cells
    return half(0, kept, is_varying=False), half(kept, cut.cells, is_varying=True)
