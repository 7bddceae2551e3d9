"""A site's settings: the vars of its dbt_project.yml over the package's defaults."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from copresence.errors import UserError
from copresence.feeds import FEED_NAMES
from copresence.project import default_settings, read_yaml

Settings = Mapping[str, Any]

_VERBATIM = re.compile(r"\{% raw %\}(.*?)\{% endraw %\}", re.DOTALL)


def read_settings(path: Path) -> Settings:
    try:
        own = read_yaml(path).get("vars") or {}
        own = {**own, **(own.get("copresence") or {})}
    except (yaml.YAMLError, AttributeError) as error:
        raise UserError(f"{path} is not a valid dbt project file: {error}") from error
    if not own.get("site_name"):
        raise UserError(f"site_name is missing. Add `site_name: NAME` under vars in {path}.")
    for name in own.keys() - default_settings().keys():
        # Other vars may belong to the site's own models, so only near misses are refused.
        for known in difflib.get_close_matches(str(name), default_settings(), n=1, cutoff=0.88):
            raise UserError(f"{path} sets {name}, which is not a setting. Did you mean {known}?")
    _check_freshness_limits(own.get("stale_after_hours", {}))
    return {
        name: _VERBATIM.sub(r"\1", value) if isinstance(value, str) else value
        for name, value in {**default_settings(), **own}.items()
    }


def _check_freshness_limits(limits: object) -> None:
    """dbt reads these while it parses, where it could not name the cause."""
    if not isinstance(limits, dict) or not all(
        feed in FEED_NAMES and type(hours) is int and hours > 0 for feed, hours in limits.items()
    ):
        raise UserError(
            f"The setting stale_after_hours is {limits}, but it must give whole hours for some of "
            f"{', '.join(FEED_NAMES)}, such as {{wifi: 2, phones: 24}}."
        )


def parse_assignment(assignment: str) -> tuple[str, Any]:
    """Turn NAME=VALUE into a setting, typed like that setting's default."""
    name, equals, text = assignment.partition("=")
    if not equals:
        raise UserError(f"--set takes NAME=VALUE, not {assignment}.")
    if name not in default_settings():
        close = difflib.get_close_matches(name, default_settings(), n=3, cutoff=0.5)
        hint = f"Did you mean {' or '.join(close)}?" if close else "See docs/settings.md."
        raise UserError(f"There is no setting named {name}. {hint}")
    if isinstance(default_settings()[name], str):
        return name, verbatim(text)
    try:
        return name, yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise UserError(f"The value of {name} is not valid YAML: {error}") from error


def verbatim(text: str) -> str:
    """dbt renders a text var as a template; this keeps braces in it from being run."""
    return re.sub(r"\{(?=[{%#])", "{% raw %}{{% endraw %}", text)
