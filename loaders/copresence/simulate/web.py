"""The web feed: a Kiwix hotspot's Caddy logs in inbox/web, and its seeds/packages.yaml."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copresence.simulate.arrays import Ints, arrow_text, expand
from copresence.simulate.campus import Campus
from copresence.simulate.clock import HOUR, SECOND
from copresence.simulate.truth import timestamps, truth_writer

KIWIX_HOST = "kiwix.campus.test"
PAGES_PER_PACKAGE = 5000

_TITLES = ("Encyclopedia", "Dictionary", "Medicine", "Textbooks", "Travel guide", "Maths videos")
_SECTIONS = np.array(["A", "A", "A", "topics", "books"])
_TOPICS = np.array(
    ["Moon", "Caf%C3%A9", "Photosynthesis", "River_delta", "Prime_number", "Malaria"]
)
_ASSETS = np.array(["-/style.css", "-/script.js", "I/logo.png", "I/figure.webp"])
_ASSET_TYPES = np.array(["text/css", "text/javascript", "image/png", "image/webp"])
_AGENTS = np.array(
    [
        "Mozilla/5.0 (Linux; Android 14; Simulated) AppleWebKit/537.36 Chrome/120.0 Mobile",
        "Mozilla/5.0 (X11; Linux x86_64; rv:128.0; Simulated) Gecko/20100101 Firefox/128.0",
    ]
)
# Of the visits that start in each hour of the day. None is late enough to last past midnight.
_HOURLY_SHARE = np.array([0] * 7 + [1, 3, 6, 8, 7, 5, 6, 8, 7, 5, 4, 3, 3, 2, 2, 0, 0]) / 70


@dataclass(frozen=True)
class Hotspot:
    """A visit makes about 15 requests. The last package is not listed, so it appears by itself."""

    visits_per_day: int
    packages: int = len(_TITLES) + 1

    def zims(self) -> list[str]:
        return [title.lower().replace(" ", "_") + "_2025-01" for title in self._titles()]

    def names(self) -> list[str]:
        return [*self._titles()[:-1], self.zims()[-1].removesuffix("_2025-01")]

    def _titles(self) -> list[str]:
        more = (f"Library {number}" for number in range(len(_TITLES), self.packages))
        return [*_TITLES, *more][: self.packages]


def write(
    campus: Campus, site_dir: Path, *, truth: bool = True, hotspot: Hotspot | None = None
) -> None:
    """Write a rotated log for each day but the last, which is live, and truth/web_requests."""
    hotspot = hotspot or Hotspot(visits_per_day=campus.people // 4)
    write_packages(hotspot, site_dir)
    inbox = site_dir / "inbox" / "web"
    inbox.mkdir(parents=True, exist_ok=True)
    with truth_writer(site_dir, "web_requests") as write_truth:
        for day in range(campus.days):
            requests = requests_on(campus, hotspot, day)
            rotated_at = datetime.fromtimestamp(campus.instant(day + 1) / SECOND, UTC)
            suffix = f"-{rotated_at:%Y-%m-%dT%H-%M-%S}.000" if day < campus.days - 1 else ""
            (inbox / f"access{suffix}.json").write_bytes(caddy_lines(requests))
            if truth:
                write_truth(requests.select(["requested_at", "package", "role"]))


def write_packages(hotspot: Hotspot, site_dir: Path) -> None:
    entries = "".join(
        f'  - {{title: {title}, kind: zim, url: "//{KIWIX_HOST}/viewer#{zim}"}}\n'
        for title, zim in zip(hotspot.names()[:-1], hotspot.zims(), strict=False)
    )
    (site_dir / "seeds").mkdir(parents=True, exist_ok=True)
    (site_dir / "seeds/packages.yaml").write_text(f"packages:\n{entries}", encoding="utf-8")


def requests_on(campus: Campus, hotspot: Hotspot, day: int) -> pa.Table:
    """Each visit is a connectivity probe, a package's home, then pages with their assets."""
    rng = campus.random("web", day)
    visits = max(1, round(hotspot.visits_per_day * (1 if campus.is_teaching_day(day) else 0.4)))
    start = campus.instant(day) + rng.choice(24, visits, p=_HOURLY_SHARE) * HOUR
    start += rng.integers(0, HOUR, visits)
    package = _zipf(rng, hotspot.packages, visits)

    visit, step = expand(2 + np.minimum(rng.geometric(1 / 4.4, visits), 40))
    page = _zipf(rng, PAGES_PER_PACKAGE, len(visit))
    view, part = expand(np.where(step < 2, 1, 1 + rng.integers(0, len(_ASSETS) + 1, len(visit))))
    visit, step, page = visit[view], step[view], page[view]
    role = np.select([step == 0, step == 1, part == 0], [0, 1, 2], 3)

    def by_role(*choices: pa.Array | str) -> pa.Array:
        return pc.choose(role, *choices)

    def pick(texts: object, index: Ints) -> pa.Array:
        return arrow_text(np.asarray(texts)).take(index % len(np.asarray(texts)))

    root = _join("/content/", pick(hotspot.zims(), package[visit]), "/")
    page_uri = _join(root, pick(_SECTIONS, page), "/", pick(_TOPICS, page), "_", page)
    is_cached = (role >= 2) & (rng.random(len(role)) < 0.1)
    content_type = by_role("", "", "text/html; charset=utf-8", pick(_ASSET_TYPES, part - 1))
    requests = {
        "requested_at": timestamps(start[visit] + step * 45 * SECOND + part * 40),
        "role": by_role("probe", "home", "page", "asset"),
        "package": pc.if_else(role == 0, None, pick(hotspot.names(), package[visit])),
        "address": _join("192.0.2.", 1 + visit % 250),
        "agent": pick(_AGENTS, visit),
        "host": pc.if_else(role == 0, "connectivitycheck.gstatic.com", KIWIX_HOST),
        "uri": by_role("/generate_204", root, page_uri, _join(root, pick(_ASSETS, part - 1))),
        "status": np.where(is_cached, 304, np.array([204, 302, 200, 200])[role]),
        "content_type": pc.if_else(is_cached, "", content_type),
    }
    return pa.table(requests).sort_by("requested_at")


def caddy_lines(requests: pa.Table) -> bytes:
    milliseconds = requests["requested_at"].cast(pa.int64()).to_numpy()
    fraction = pc.utf8_lpad(pa.array(milliseconds % SECOND).cast(pa.string()), 3, "0")
    content_type = _join(',"Content-Type":["', requests["content_type"], '"]')
    lines = _join(
        *('{"level":"info","ts":', milliseconds // SECOND, ".", fraction),
        ',"logger":"http.log.access.log0","msg":"handled request","request":{"remote_ip":"',
        *(requests["address"], '","remote_port":"', 32768 + milliseconds % 28000),
        *('","proto":"HTTP/1.1","method":"GET","host":"', requests["host"]),
        *('","uri":"', requests["uri"], '","headers":{"User-Agent":["', requests["agent"]),
        '"],"Accept":["*/*"],"Accept-Encoding":["gzip, deflate"],"Accept-Language":["en"]}},',
        *('"user_id":"","duration":0.0042,"size":', milliseconds % 9000),
        *(',"status":', requests["status"], ',"resp_headers":{"Server":["Caddy"]'),
        pc.if_else(pc.equal(requests["content_type"], ""), "", content_type),
        "}}\n",
    )
    return "".join(lines.to_pylist()).encode()


def _zipf(rng: np.random.Generator, choices: int, count: int) -> Ints:
    weights = 1 / np.arange(1, choices + 1)
    return rng.choice(choices, count, p=weights / weights.sum())


def _join(*parts: object) -> pa.Array:
    texts = (part if isinstance(part, str) else pc.cast(part, pa.string()) for part in parts)
    return pc.binary_join_element_wise(*texts, "")
