from contextlib import suppress

import duckdb

from copresence import graph


def model(dbt, session):
    edges = dbt.ref("int_proximity__graph_edges")
    count, digest = edges.aggregate("count(*), sum(hash(*columns(*)))").fetchall()[0]
    fingerprint = f"{digest} {graph.code_version()}"

    with suppress(duckdb.CatalogException):  # There is no table before the first build.
        last_built = session.sql(f"select * from {dbt.this}")
        if last_built.select("fingerprint").distinct().fetchall() == [(fingerprint,)]:
            return last_built

    if count:
        in_order = edges.order("imei_1, imei_2").select("node_1, node_2, weight").fetchall()
        measures = session.from_df(graph.node_measures(in_order))
    else:
        measures = session.sql(f"select {', '.join(f'null as {name}' for name in graph.COLUMNS)}")
    columns = [f"cast({name} as {kind}) as {name}" for name, kind in graph.COLUMNS.items()]
    return measures.filter("node_id is not null").select(
        f"{', '.join(columns)}, '{fingerprint}' as fingerprint"
    )
