import re

import pytest

from sites import CHECKOUT

PAGE = (CHECKOUT / "docs/queries.md").read_text()
QUERIES = dict(re.findall(r"### (.*?)\n.*?```sql\n(.*?)```", PAGE, re.DOTALL))


def test_the_page_has_a_dozen_queries_over_every_schema():
    assert len(QUERIES) == PAGE.count("```sql") >= 12
    schemas = set(re.findall(r"from (\w+)\.", "".join(QUERIES.values())))
    assert schemas == {"wifi", "proximity", "phones", "usage", "audit"}


@pytest.mark.parametrize("question", QUERIES)
def test_a_query_has_an_answer_in_every_column(demo, question):
    rows = demo.query(QUERIES[question])
    assert rows
    for column in zip(*rows, strict=True):
        assert any(value is not None for value in column)
