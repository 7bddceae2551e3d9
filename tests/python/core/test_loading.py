"""The ledger's promises, through the Wi-Fi feed. None of these starts dbt."""

import codecs
import gzip
import random
import re

import pytest

from copresence.feeds.wifi import WifiFeed
from copresence.ingest import batches, content
from pulls import Line, at, session, text

LINES = session("ann", "aa", "LIB-1-a", "03 10:00", "03 10:50")
CLEAN = text(LINES)
COUNTS = "select lines_read, lines_loaded, lines_skipped, lines_rejected from raw.files"
STORED = """
    select username, mac_address, ssid, started_at, line.* exclude (file_id)
    from (select *, unnest(lines) as line from raw.wifi_sessions)
    join raw.wifi_clients using (client_id) join raw.wifi_radios using (radio_id) order by all
"""


def stored(lines):
    return [(x.user, x.mac, x.ssid, x.start, x.pull, x.end, None, x.rssi) for x in lines]


@pytest.fixture
def site(new_site):
    return new_site()


HEADER = "Username\tMAC Address\tprotocol\tapname\tlocation\tssid\t"
HEADER += "sessionStartTime\tsession_end_time\tpulltime\tRSSI\n"
SAVED = {
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 3),
    "no last line end": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n" + "\t" * 9 + "\n", 1),
    "semicolons": CLEAN.replace("\t", ";"),
    "quoted commas": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN.replace("\t", ",")),
    "quoted tabs": re.sub(r"[^\t\n]+", r'"\g<0>"', CLEAN),
    "trailing tabs": CLEAN.replace("\n", "\t\n"),
    "title and header": "Sessions, March\n\n" + HEADER + CLEAN,
    "two files joined": HEADER + CLEAN.replace("\n", "\n" + HEADER, 1),
    "reordered": text("\t".join(x.split("\t")[::-1]) for x in (HEADER + CLEAN).splitlines()),
    "gzip without its suffix": gzip.compress(CLEAN.encode()),
    "decimal points": re.sub(r"\t(\d{10,})", r"\t\1.0", CLEAN),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(site, way):
    site.write("inbox/wifi/a.tsv", SAVED[way])
    site.cli("load")
    assert site.raw(STORED) == stored(LINES)
    ((read, loaded, skipped, rejected),) = site.raw(COUNTS)
    assert (read - skipped, loaded, rejected) == (10, 10, 0)


def test_bad_lines_are_rejected_by_physical_line_and_the_rest_loads(site):
    good = str(LINES[0])
    bad = {
        "a\tb": "the line does not have 10 fields",
        good + "\tmore": "the line does not have 10 fields",
        good.replace("aa", " "): "mac_address is empty",
        good.replace("aa", "3.56E+14"): "a spreadsheet has rounded mac_address",
        good.replace("1740996000000", "1.741E+12"): "started_at is not a time",
        good.replace("1740996000000", "1740996000"): "started_at is before 2000-01-01",
        good.replace(
            "1740996000000", "3740996000000"
        ): "started_at is more than a day in the future",
        good.replace("4102444800000", "soon"): "ended_at is not a time",
        good.replace("-60", "loud"): "rssi is not a number",
        good.replace("ann", "caf\udce9"): "the line is not UTF-8 text",
    }
    site.write("inbox/wifi/a.tsv", (CLEAN + "\n" + text(bad)).encode(errors="surrogateescape"))
    assert "rejected 10 lines" in site.cli("load")
    rejects = site.raw("select line_number, reason from raw.rejected_lines order by 1")
    assert [number for number, _ in rejects] == list(range(12, 22))
    assert all(got.startswith(want) for (_, got), want in zip(rejects, bad.values(), strict=True))
    assert site.raw(STORED) == stored(LINES)
    assert "first inbox/wifi/a.tsv:12" in site.cli("status")


def test_a_quote_in_an_ssid_is_data(site):
    lines = [
        line._replace(ssid=ssid) for line, ssid in zip(LINES, ['"a', 'b"', "c'"], strict=False)
    ]
    site.write("inbox/wifi/a.tsv", text(lines))
    site.cli("load")
    assert site.raw(STORED) == stored(lines)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("timestamp,receiver,sender\n1,2,3\n", "none of this feed's layouts"),
        (text([LINES[0], "x", "y"]), "2 of its 3 lines cannot be read"),
        (CLEAN.encode("utf-16"), "UTF-16"),
        (gzip.compress(CLEAN.encode())[:-20], "cannot be read"),
        (b"PK\x03\x04", "zip archive"),
        (CLEAN + "x" * (content.MAX_LINE_BYTES + 1), "longer than the limit of 1 MiB"),
    ],
    ids=["other feed", "mostly bad", "utf-16", "cut gzip", "workbook", "long line"],
)
def test_a_refused_file_leaves_nothing_and_the_others_load(site, content, cause):
    other = session("bob", "bb", "LIB-1-a", "04 10:00", "04 10:10")
    bad = site.write("inbox/wifi/a.tsv", content)
    site.write("inbox/wifi/b.tsv", text(other))
    for _ in range(2):
        assert re.search(f"Refused inbox/wifi/a.tsv: .*{cause}", site.cli("load", exit_code=1))
    assert site.raw(STORED) == stored(other)
    assert site.raw("select username from raw.wifi_clients") == [("bob",)]
    bad.unlink()
    site.cli("load")


def test_a_file_that_unpacks_beyond_the_limit_is_refused(site):
    site.write("inbox/wifi/a.gz", gzip.compress(b"\n" * content.MIB, 9) * 300)
    assert "unpacks to more than 256 MiB" in site.cli("load", exit_code=1)


def test_copies_and_companions_add_nothing(site):
    site.write("inbox/wifi/a.tsv", CLEAN)
    site.cli("load")
    site.write("inbox/wifi/old/it's [a] {{ copy }}*.gz", gzip.compress(CLEAN.encode()))
    for name in (".DS_Store", "README.txt", "b.tsv.part", ".cache/c.tsv"):
        site.write(f"inbox/wifi/{name}", "not data")
    assert site.cli("load") == "Passed over 1 file with known content.\n"
    assert site.cli("load") == "No new files.\n"
    assert site.raw(COUNTS) == [(10, 10, 0, 0)]


def test_new_content_under_an_old_name_is_added_and_deleting_withdraws_nothing(site):
    site.write("inbox/wifi/a.tsv", text(LINES[:4]))
    site.cli("load")
    path = site.write("inbox/wifi/a.tsv", text(LINES[4:]))
    site.cli("load")
    path.unlink()
    site.cli("load")
    assert site.raw(STORED) == stored(LINES)


def test_an_unloaded_file_stays_out_until_it_is_named(site):
    path = site.write("inbox/wifi/a.tsv", text(LINES[:4]))
    site.write("inbox/wifi/b.tsv", text(LINES[4:]))
    site.cli("load")
    assert "Withdrew 4 lines" in site.cli("unload", path)
    site.write("inbox/wifi/copy.tsv", text(LINES[:4]))
    site.cli("load")
    assert site.raw(STORED) == stored(LINES[4:])
    site.cli("load", path)
    assert site.raw(STORED) == stored(LINES)
    assert "never loaded" in site.cli("unload", "nowhere.tsv", exit_code=2)


def test_an_unloaded_file_stays_out_when_it_grows_but_its_replacement_loads(site):
    path = site.write("inbox/wifi/a.tsv", text(LINES[:4]))
    site.cli("load")
    site.cli("unload", path)
    path.write_text(text(LINES[:6]))
    site.cli("load")
    assert site.raw(STORED) == []
    path.write_text(text(LINES[3:]))
    site.cli("load")
    assert site.raw(STORED) == stored(LINES[3:])


def test_unload_asks_which_version_of_a_name_is_meant(site):
    for lines in (LINES[:3], LINES[3:5], LINES[5:]):
        path = site.write("inbox/wifi/a.tsv", text(lines))
        site.cli("load")
    latest_key = re.search(r"\n  (\w+) .* 5 lines", site.cli("unload", path, exit_code=2))[1]
    assert site.raw(STORED) == stored(LINES)
    site.cli("unload", latest_key)
    assert site.raw(STORED) == stored(LINES[:5])
    assert "Withdrew 5 lines" in site.cli("unload", path, "--all-versions")


def test_a_file_outside_the_inbox_needs_its_feed(site, tmp_path):
    (tmp_path / "a.tsv").write_text(CLEAN)
    assert "--feed" in site.cli("load", tmp_path / "a.tsv", exit_code=2)
    site.cli("load", "--feed", "wifi", tmp_path)
    assert site.raw(STORED) == stored(LINES)


def test_a_file_larger_than_a_batch_keeps_its_line_numbers(site, monkeypatch):
    monkeypatch.setattr(WifiFeed, "batch_bytes", content.MIB)
    lines = [str(Line(f"u{n}", "m", "a", at("03 10:00"), None, None)) for n in range(100_000)]
    lines[77_777] = "bad"
    site.write("inbox/wifi/a.tsv", text(lines))
    site.cli("load")
    assert site.raw(COUNTS) == [(100_000, 99_999, 0, 1)]
    assert site.raw("select line_number from raw.rejected_lines") == [(77_778,)]


def test_files_that_are_read_in_slices_keep_their_own_counts(site, monkeypatch):
    monkeypatch.setattr(WifiFeed, "lines_per_read", 1000)
    for name in "abc":
        lines = [str(Line(name, f"m{n}", "a", at("03 10:00"), None, None)) for n in range(50_000)]
        lines[40_000] = "bad"
        site.write(f"inbox/wifi/{name}.tsv", text(lines))
    site.cli("load")
    assert site.raw(COUNTS) == [(50_000, 49_999, 0, 1)] * 3
    assert site.raw("select line_number from raw.rejected_lines") == [(40_001,)] * 3
    assert site.raw("select sum(len(lines)) from raw.wifi_sessions") == [(3 * 49_999,)]


def test_a_file_rewritten_while_it_is_read_is_left_for_the_next_run(site, monkeypatch):
    path = site.write("inbox/wifi/a.tsv", CLEAN * 1000)
    stream = batches.LineStream

    def rewrite_then_stream(*arguments):
        path.write_text(CLEAN.replace("ann", "bob") * 900)
        return stream(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(batches, "LineStream", rewrite_then_stream)
        assert "Left 1 file for the next run" in site.cli("load")
    assert site.raw(COUNTS) == site.raw(STORED) == []
    site.cli("load")
    assert site.raw(COUNTS) == [(9000, 9000, 0, 0)]


@pytest.mark.parametrize("seed", range(3))
def test_damaged_lines_never_crash_and_always_reconcile(site, seed):
    rng = random.Random(seed)
    junk = [b"\t", b",", b'"', b"\r", b"\0", b"\xff", b"\xed\xa0\x80", b"-", b".", b"e9", b"9" * 30]
    junk += ["é".encode(), b"nan", b"inf", b" ", b""]
    line_counts = []
    for number in range(20):
        lines = CLEAN.replace("\t", rng.choice("\t,")).encode().splitlines() * 3
        for index in rng.sample(range(30), 12):
            cut = rng.randrange(len(lines[index]))
            rest = lines[index][cut + rng.choice([0, 1, 13, 99]) :]
            lines[index] = lines[index][:cut] + rng.choice(junk) + rest
        site.write(f"inbox/wifi/{number:02}.tsv", b"\n".join(lines) + b"\n")
        line_counts.append(len(lines))
    site.cli("load")
    counts = site.raw(COUNTS + " order by path")
    assert [read for read, *_ in counts] == [sum(parts) for _, *parts in counts] == line_counts
    assert len(site.raw(STORED)) == sum(loaded for _, loaded, _, _ in counts)
    assert len(site.raw("from raw.rejected_lines")) == sum(rejected for *_, rejected in counts)
