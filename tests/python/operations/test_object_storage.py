"""Inboxes behind a URL: fsspec's memory store, and a real S3 server on loopback."""

import gzip
import json
import os
import subprocess
import sys

import fsspec
import pytest
from fsspec.implementations.memory import MemoryFile, MemoryFileSystem

from pulls import session, text
from s3_server import KEY, SECRET, running_s3

ANN = text(session("ann", "aa", "LIB-1-a", "03 10:00", "03 11:00")).encode()
GPS = "timestamp,latitude,longitude,altitude,accuracy\n{},1,2,3,4"
VISITOR = "203.0.113.77"
REQUEST = VISITOR + ' - - [03/Mar/2025:10:00:00 +0000] "GET /{} HTTP/1.1" 200 5 "-" "Browser"\n'
LOADED = "select path, lines_loaded from raw.files where status = 'loaded' order by 1"


@pytest.fixture
def store():
    yield (memory := fsspec.filesystem("memory"))
    memory.store.clear()


def test_objects_load_like_files_and_only_once(new_site, store):
    site = new_site(inbox_url="memory://bucket/inbox/")
    store.pipe_file("/bucket/inbox/wifi/it's [a]*.tsv.gz", gzip.compress(ANN))
    store.pipe_file("/bucket/inbox/wifi/.hidden/a.tsv", b"not data")
    store.pipe_file(
        "/bucket/inbox/phones/p1/gps/1741000000000.csv", GPS.format(1741000000000).encode()
    )
    site.write("inbox/wifi/copy.tsv", ANN.replace(b"ann", b"bob"))
    site.cli("load")
    wifi = "memory://bucket/inbox/wifi/it's [a]*.tsv.gz"
    assert site.raw(LOADED) == [
        ("inbox/wifi/copy.tsv", 12),
        ("memory://bucket/inbox/phones/p1/gps/1741000000000.csv", 1),
        (wifi, 12),
    ]
    assert site.raw("select participant_id from raw.phone_uploads") == [("p1",)]
    assert "No new files" in site.cli("load")
    assert "Withdrew 12 lines" in site.cli("unload", wifi)
    assert "No new files" in site.cli("load")
    assert "loaded 12 lines" in site.cli("load", wifi)


@pytest.mark.parametrize("failing_read", [1, 12], ids=["while examined", "while read"])
def test_a_lost_connection_refuses_nothing_and_the_other_feeds_load(
    new_site, store, monkeypatch, failing_read
):
    site = new_site(inbox_url={"wifi": "memory://bucket/wifi"})
    store.pipe_file("/bucket/wifi/a.tsv", ANN * 1500)
    site.write("inbox/web/access.log", REQUEST.format("a"))
    reads, read = iter(range(1, 1000)), MemoryFile.readinto

    def flaky(file, buffer):
        if next(reads) >= failing_read:
            raise ConnectionResetError(f"reset, with {SECRET}")
        return read(file, buffer)

    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
    with monkeypatch.context() as patch:
        patch.setattr(MemoryFile, "readinto", flaky)
        output = site.cli("load", exit_code=1)
    assert "memory://bucket/wifi/a.tsv cannot be read (ConnectionResetError" in output
    assert SECRET not in output
    assert site.raw("select path from raw.files") == [("inbox/web/access.log",)]
    assert "loaded 18,000 lines" in site.cli("load")


def test_status_reports_an_inbox_that_cannot_be_listed(new_site, monkeypatch):
    def deny(*_, **__):
        raise PermissionError("Access Denied")

    monkeypatch.setattr(MemoryFileSystem, "find", deny)
    site = new_site(inbox_url={"wifi": "memory://bucket"})
    (cause,) = json.loads(site.cli("status", "--json"))["files"]["unreachable"]
    assert cause == "memory://bucket cannot be read (PermissionError: Access Denied)."


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [
        (f"memory://{KEY}:{SECRET}/more@bucket", "must not hold credentials"),
        ({"phone": "memory://bucket"}, "must be a URL such as"),
        ("bucket/inbox", "must be a URL such as"),
        ("nosuch://bucket", "cannot be a nosuch:// URL"),
    ],
)
def test_a_wrong_inbox_url_names_the_remedy(new_site, setting, remedy):
    output = new_site(inbox_url=setting).cli("load", exit_code=2)
    assert remedy in output
    assert SECRET not in output


@pytest.fixture
def s3_environment(tmp_path):
    with running_s3(tmp_path) as environment:
        yield environment


@pytest.mark.slow
def test_a_real_s3_server_with_several_pages_of_listing(new_site, s3_environment, monkeypatch):
    monkeypatch.setattr(os, "environ", s3_environment)
    s3 = fsspec.filesystem("s3", endpoint_url=s3_environment["AWS_ENDPOINT_URL"])
    s3.mkdir("study")
    times = range(1741000000000, 1741000002100)  # A page has 1,000 keys.
    s3.pipe({f"study/in/phones/p{t % 3}/gps/{t}.csv": GPS.format(t).encode() for t in times})
    s3.pipe_file("study/in/web/access.log", "".join(map(REQUEST.format, range(150_000))).encode())
    s3.pipe_file("study/in/wifi/it's [a]* é.tsv", ANN)
    site = new_site(inbox_url="s3://study/in")

    def load(site, exit_code=0, **changes):
        command = [sys.executable, "-m", "copresence", "load", "--site", site.folder]
        result = subprocess.run(
            command, env=s3_environment | changes, capture_output=True, text=True
        )
        assert result.returncode == exit_code, result.stdout + result.stderr
        assert SECRET not in result.stdout + result.stderr
        return result.stdout

    assert "cannot be read (PermissionError" in load(site, 1, AWS_SECRET_ACCESS_KEY=f"{SECRET}2")
    assert "s3://studdy cannot be read" in load(new_site(inbox_url={"web": "s3://studdy"}), 1)
    assert load(site).splitlines() == [
        "wifi: loaded 12 lines from 1 file.",
        "phones: loaded 2,100 lines from 2,100 files.",
        "web: loaded 150,000 lines from 1 file.",
    ]
    assert load(site) == "No new files.\n"
    s3.pipe_file("study/in/wifi/it's [a]* é.tsv", ANN.replace(b"ann", b"bob"))
    assert load(site) == "wifi: loaded 12 lines from 1 file.\n"
    stored = b"".join(path.read_bytes() for path in site.folder.glob("*.*") if path.is_file())
    assert not any(secret.encode() in stored for secret in (KEY, SECRET, VISITOR))
