"""The manual cannot drift from the product. `make format` rewrites docs/commands.md."""

import re

import click
import pytest

from copresence.cli import main
from copresence.project import default_settings
from sites import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
COMMANDS = CHECKOUT / "docs/commands.md"
INTRODUCTION = """# Commands

Run them in a site's folder, or name it with `--site DIR`. This page is each command's `--help`. \
[Operations](operations.md) lists the exit codes.
"""


def help_sections(command, name="copresence", parent=None):
    context = click.Context(command, parent, name, terminal_width=96, **command.context_settings)
    if isinstance(command, click.Group):
        for child_name, child in command.commands.items():
            yield from help_sections(child, child_name, context)
    else:
        yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"


def commands_page():
    return "\n".join([INTRODUCTION, *help_sections(main)])


def test_the_commands_page_is_the_help_text():
    assert COMMANDS.read_text() == commands_page()
    assert all("Example:" in section for section in help_sections(main))


def test_every_setting_is_on_the_settings_page():
    page = (CHECKOUT / "docs/settings.md").read_text()
    assert [name for name in default_settings() if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


@pytest.mark.xdist_group("demo")
def test_every_table_that_the_manual_names_is_published(demo):
    names = "select table_schema || '.' || table_name from information_schema.tables"
    pattern = r"\b(?:wifi|proximity|phones|usage|audit)\.(?:fct|dim|rpt|snap)_\w+"
    named = {name for page in PAGES for name in re.findall(pattern, page.read_text())}
    assert named - {name for (name,) in demo.query(names)} == set()


if __name__ == "__main__":
    COMMANDS.write_text(commands_page())
