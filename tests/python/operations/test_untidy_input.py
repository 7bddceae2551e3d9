"""Limits and odd names in every feed, and seeds that a CSV reader would misread in silence."""

import gzip
import os
import resource
import shutil
import subprocess
import sys

import pytest

from copresence.feeds import FEED_NAMES
from copresence.simulate import Campus, simulate

MIB = 1 << 20
COUNTS = """
    select feed, count(*), sum(lines_read), sum(lines_loaded), sum(lines_rejected)
    from raw.files where status = 'loaded' group by 1 order by 1
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_every_feed_refuses_files_that_would_not_fit_in_memory(new_site):
    site = new_site()
    # The line is twice as long as the cap on memory.
    one_line = gzip.compress(b"x" * 4 * MIB) * 512
    many_lines = gzip.compress(b"x\n" * 2 * MIB) * 128
    for feed in FEED_NAMES:
        site.write(f"inbox/{feed}/p1/gps/1741000000000.csv.gz", one_line)
    site.write("inbox/wifi/more.tsv.gz", many_lines)
    result = subprocess.run(
        [sys.executable, "-m", "copresence", "load", "--site", site.folder],
        capture_output=True,
        text=True,
        env=os.environ | {"COPRESENCE_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1024 * MIB,) * 2),
    )
    assert result.returncode == 1, result.stderr
    assert result.stdout.count("a line longer than the limit of 1 MiB") == len(FEED_NAMES) - 1
    assert "indicators/p1/gps/1741000000000.csv.gz: it unpacks to more than" in result.stdout
    assert "more.tsv.gz: it unpacks to more than" in result.stdout


def test_quotes_globs_and_jinja_in_names_stay_text_in_every_feed(new_site):
    plain, odd = new_site(), new_site()
    simulate(Campus(people=20, days=1), plain.folder, truth=False)
    folder = """it's "{{ 1 + 1 }}" [a-z]* ?%s $1; --"""
    for feed in FEED_NAMES:
        shutil.copytree(plain.folder / "inbox" / feed, odd.folder / "inbox" / feed / folder)
    for site in (plain, odd):
        site.cli("load")
    assert odd.raw(COUNTS) == plain.raw(COUNTS)
    assert [feed for feed, *_ in odd.raw(COUNTS)] == sorted(FEED_NAMES)
    assert odd.raw("select distinct split_part(path, '/', 3) from raw.files") == [(folder,)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('imei,label\n1,"Ann\n2,Bob\n', "line 2 has a cell that starts with a quote"),
        pytest.param("imei,label\n1,a,,b\n", "row 2 has more cells", marks=pytest.mark.slow),
        pytest.param("imei,age\n1,20\nTotal,20\n", "row 3 is a total", marks=pytest.mark.slow),
    ],
)
def test_a_seed_that_would_lose_or_gain_rows_is_refused(new_site, content, cause):
    site = new_site(built=True)
    site.write("seeds/participants.csv", content)
    assert f"seeds/participants.csv cannot be used: {cause}" in site.cli("run", exit_code=2)


def test_a_quoted_header_and_a_repeated_one_shift_nothing(new_site):
    site = new_site(built=True)
    header = 'imei,"year, term",label\n'
    site.write("seeds/participants.csv", f'{header}01,1,"{{{{ 1 + 1 }}}}"\n{header}02,2,b\n')
    site.dbt("seed", "--select", "participants")
    assert site.raw("select imei, label, attributes from participants order by 1") == [
        ("01", "{{ 1 + 1 }}", '{"year_term":"1"}'),
        ("02", "b", '{"year_term":"2"}'),
    ]
