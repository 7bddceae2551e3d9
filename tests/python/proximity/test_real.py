"""The figures of Mastrandrea, Fournet and Barrat, PLoS ONE 10(9):e0136497."""

from benchmarks.real_proximity import high_school_site, mutual_information

from sites import REAL_DATA, SiteUnderTest, needs_real_data


@needs_real_data
def test_the_high_school_gives_the_papers_contacts_and_its_classes(tmp_path):
    site = SiteUnderTest(high_school_site(REAL_DATA / "highschool2013", tmp_path / "site"))
    totals = site.query("select sum(meeting_count), count(*) from proximity.fct_pairs")
    assert totals == [(67_613, 5_818)]
    nodes = site.query("select community, attributes ->> 'class' from proximity.fct_nodes")
    assert len(nodes) == 327
    assert mutual_information(nodes) >= 0.95
