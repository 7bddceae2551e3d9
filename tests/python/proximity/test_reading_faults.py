"""Readings without a trace, or with several, are counted again only in the ids that changed."""

LARGE = 2**62


def test_faults_follow_the_files_in_every_block_of_ids(new_site):
    site = new_site(built=True)

    def faults():
        site.cli("run")
        return site.query("""
            select parse_filename(path), fault, faults.line_count
            from audit.fct_proximity_faults as faults inner join audit.fct_files using (file_key)
            order by all
        """)

    def write_traces(name, *traces):
        lines = "".join(f"{id},a,2011-03-{day:02} 09:00\n" for id, day in traces)
        site.write(f"inbox/wifi_scans/{name}", f"id,imei,timestamp\n{lines}")

    ids = [0, 2048, 4095, 4096, 4096, 8191, 8192, 20_000, LARGE]
    site.write("inbox/wifi_scans/event.csv", "trace,ap,ssi\n" + "".join(f"{n},7,40\n" for n in ids))
    write_traces("first.csv", (0, 5), (4096, 5), (8191, 6), (20_000, 7))
    assert faults() == [("event.csv", "reading_without_trace", 4)]

    # One repeats a trace, one reuses an id on an earlier day, and two were missing.
    write_traces("late.csv", (0, 5), (4096, 1), (4095, 9), (LARGE, 9))
    assert faults() == [
        ("event.csv", "reading_of_reused_trace", 2),
        ("event.csv", "reading_without_trace", 2),
    ]

    site.cli("unload", site.folder / "inbox/wifi_scans/first.csv")
    assert faults() == [("event.csv", "reading_without_trace", 4)]
