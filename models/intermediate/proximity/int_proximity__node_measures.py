from contextlib import suppress

import duckdb

from copresence import graph


def model(dbt, session):
    dbt.config(meta={"built_locally": True})
    edges = dbt.ref("int_proximity__graph_edges")
    ((digest,),) = edges.aggregate("sum(hash(*columns(*)))").fetchall()
    fingerprint = f"{digest} {graph.code_version()}"

    with suppress(duckdb.CatalogException):  # There is no table before the first build.
        last_built = session.sql(f"select * from {dbt.this}")
        if last_built.select("fingerprint").distinct().fetchall() == [(fingerprint,)]:
            return last_built

    return graph.measures_of(edges, session).select(f"*, '{fingerprint}' as fingerprint")
