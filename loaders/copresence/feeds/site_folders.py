"""Files below a folder named site=NAME belong to that site, so one machine can process many."""

from copresence.errors import RefusedFileError
from copresence.ingest.inbox import Found

# What fct_kpis calls the sum over sites.
ALL_SITES = "(all sites)"


def site_of(file: Found) -> str | None:
    """None stands for the site that loads the file, whatever that is called at the time."""
    folders = [name for name in file.name.split("/")[:-1] if name.lower().startswith("site=")]
    if not folders:
        return None
    name = folders[-1].partition("=")[2].strip()
    if name in ("", ALL_SITES):
        raise RefusedFileError(f"its folder {folders[-1]} does not name a site; rename the folder")
    return name


def other_site(file: Found, own_name: str) -> str:
    """The site for a file's identity, where one site under two spellings would count it twice."""
    name = site_of(file) or ""
    if name and name == own_name:
        raise RefusedFileError(
            f"its folder site={name} is named after this site; move the file out of that folder "
            "(after unloading it, if it was ever loaded from there), or rename the folder"
        )
    return name
