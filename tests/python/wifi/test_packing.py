"""Lines that are cut before their last cells load as they do when they are split whole."""

import random

import pytest

from copresence.feeds import wifi
from copresence.ingest import packing
from pulls import session

HEADER = "\t".join(wifi._PULL_COLUMNS)
ODD_CELLS = ["", " ", "NULL", "x", "1.7E+12", "-5", "99999", "4102444800000", "é", "\t", "\udcff"]
STORED = [
    """
    select username, mac_address, access_point, started_at, unnest(lines)
    from raw.wifi_sessions natural join raw.wifi_clients natural join raw.wifi_radios order by all
    """,
    "from raw.rejected_lines order by all",
    "select status, lines_read, lines_loaded, lines_skipped, lines_rejected from raw.files",
]


def damaged(rng, line):
    cells = str(line).split("\t")
    for _ in range(rng.randint(1, 2)):
        cells[rng.randrange(10)] = rng.choice(ODD_CELLS)
    return rng.choice(
        [
            *["\t".join(cells)] * 6,
            "\t".join(cells[: rng.randrange(10)]),
            "\t" * rng.randrange(13),
            "\t" * rng.randrange(10) + "x",
            HEADER,
        ]
    )


@pytest.mark.parametrize("header", [[], [HEADER]], ids=["bare", "with a header"])
def test_rows_rejects_and_counts_do_not_depend_on_the_cut(new_site, monkeypatch, header):
    rng = random.Random(1)
    good = [
        line
        for n in range(200)
        for line in session(f"u{n}", f"d{n}", "A-1-a", "03 10:00", "03 11:00")
    ]
    lines = [
        *header,
        *good[:60],
        *(damaged(rng, each) if rng.random() < 0.4 else each for each in good),
    ]
    content = "".join(str(line) + rng.choice(["\n", "\r\n"]) for line in lines)

    def stored():
        site = new_site()
        site.write("inbox/wifi/a.tsv", content.encode(errors="surrogateescape"))
        site.cli("load")
        return [site.raw(query) for query in STORED]

    cuts, cut_before = [], packing.cut_before
    monkeypatch.setattr(
        packing, "cut_before", lambda *given: cuts.append(cut_before(*given)) or cuts[-1]
    )
    when_cut = stored()
    assert cuts == [(ord("\t"), 3)]
    assert len({reason for *_, reason in when_cut[1]}) > 8
    for module in (wifi, packing):
        monkeypatch.setattr(module, "cut_before", lambda *_: None)
    assert when_cut == stored()
