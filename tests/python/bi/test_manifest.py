"""The modelling rules, most of them dbt-project-evaluator's, checked on the manifest.

Each rule gives the names that break it. WAIVERS lists, with the reason, those that may.
"""

import re
from fnmatch import fnmatch
from functools import cache
from pathlib import PurePath

import pytest

WAIVERS = {
    "a_source_table_has_one_staging_model": {
        "Only Python reads them. They are sources because sources define the raw tables.": [
            "ledger.builds",
            "ledger.forgotten",
            "ledger.paths",
            "ledger.storage",
        ],
    },
    "a_source_has_freshness": {
        "Each feed's freshness is read from it, against that feed's own limit.": ["ledger.*"],
        "Nothing arrives: they are a site's own set-up, or what a purge keeps.": [
            "folded.*",
            "site_*",
        ],
    },
    "a_model_has_a_tested_key": {
        "Every test adds to the time of every run, so keys are tested where they are published.": [
            "stg_*",
            "int_*",
        ],
        "A union of the streams' marts, each of which has a tested key.": ["rpt_phone_rows"],
    },
    "exposures_read_tables": {
        "Thin views over tested marts. As tables, every run would have to rebuild them.": ["rpt_*"],
    },
    "a_chain_of_views_is_short": {
        "Fingerprints follow views only, so a table here would hide a change of packages.yaml.": [
            "int_usage__log_counts"
        ],
    },
    "a_model_has_few_leaf_children": {
        "Each report is one KPI under plain column names, which spares BI users a filter.": [
            "fct_kpis"
        ],
        "Every audit mart that points at a file looks it up in the ledger.": ["stg_audit__files"],
    },
}

PREFIXES = {"staging": ("stg_",), "intermediate": ("int_",), "marts": ("fct_", "dim_", "rpt_")}
MOST_JOINS = 7
MOST_LEAF_CHILDREN = 3
LONGEST_CHAIN_OF_VIEWS = 5
RULES = {}


class Project:
    """The package's part of a site's manifest."""

    def __init__(self, manifest):
        self.manifest = manifest
        self.nodes = {
            key: node
            for key, node in (
                manifest["nodes"] | manifest["sources"] | manifest["exposures"]
            ).items()
            if node["package_name"] == "copresence" or node["resource_type"] == "seed"
        }
        self.models = self.of_type("model")
        self.marts = [model for model in self.models if layer(model) == "marts"]
        self.published = self.marts + self.of_type("snapshot")

    def of_type(self, kind):
        return [node for node in self.nodes.values() if node["resource_type"] == kind]

    def parents(self, node, *kinds):
        return self._related("parent_map", node, kinds)

    def children(self, node, *kinds):
        return self._related("child_map", node, kinds)

    def _related(self, relation, node, kinds):
        nodes = [self.nodes.get(key) for key in self.manifest[relation][node["unique_id"]]]
        return [node for node in nodes if node and (not kinds or node["resource_type"] in kinds)]

    def has_key_test(self, model):
        return any(
            test.get("test_metadata", {}).get("name") == "unique_key"
            and test["attached_node"] == model["unique_id"]
            for test in self.children(model, "test")
        )


def layer(node):
    return PurePath(node["original_file_path"]).parts[1] if "raw_code" in node else None


def is_view(node):
    return node["config"].get("materialized") == "view"


def sql_of(model):
    return re.sub(r"--.*|(?s:\{#.*?#\})", "", model["raw_code"])


def rule(function):
    RULES[function.__name__] = function
    return function


@rule
def a_source_table_has_one_staging_model(project):
    sources = project.of_type("source")
    return [source for source in sources if len(project.children(source, "model")) != 1]


@rule
def only_staging_reads_a_source(project):
    readers = [*project.models, *project.of_type("snapshot"), *project.of_type("exposure")]
    return [n for n in readers if project.parents(n, "source") and layer(n) != "staging"]


@rule
def staging_reads_one_source_and_nothing_else(project):
    return [
        model
        for model in project.models
        if layer(model) == "staging"
        and [parent["resource_type"] for parent in project.parents(model)] != ["source"]
    ]


@rule
def a_source_has_freshness(project):
    return [
        source
        for source in project.of_type("source")
        if not any(source["freshness"][limit]["count"] for limit in ("warn_after", "error_after"))
    ]


@rule
def a_model_has_a_parent(project):
    return [model for model in project.models if not project.parents(model)]


@rule
def an_internal_model_is_read(project):
    return [
        model
        for model in project.models
        if layer(model) != "marts" and not project.children(model, "model", "snapshot", "test")
    ]


@rule
def no_relation_is_named_outright(project):
    schemas = {
        node[key]
        for node in project.nodes.values()
        for key in ("schema", "database")
        if key in node
    }
    outright = re.compile(rf"\b(from|join)\s+\"?({'|'.join(schemas)})\"?\.", re.IGNORECASE)
    return [model for model in project.models if outright.search(sql_of(model))]


@rule
def a_prefix_matches_its_folder(project):
    def prefixes(model):
        domain = PurePath(model["original_file_path"]).parts[2]
        suffix = "" if layer(model) == "marts" else f"{domain}__"
        return tuple(prefix + suffix for prefix in PREFIXES[layer(model)])

    return [model for model in project.models if not model["name"].startswith(prefixes(model))]


@rule
def a_description_starts_with_the_grain(project):
    models = [*project.models, *project.of_type("snapshot")]
    return [model for model in models if not model["description"].startswith("One row")]


@rule
def every_source_seed_and_exposure_is_described(project):
    nodes = [node for kind in ("source", "seed", "exposure") for node in project.of_type(kind)]
    return [node for node in nodes if not node["description"]]


@rule
def every_published_column_is_described(project):
    return [
        node
        for node in project.published
        if not node["columns"] or not all(c["description"] for c in node["columns"].values())
    ]


@rule
def a_model_has_a_tested_key(project):
    return [model for model in project.models if not project.has_key_test(model)]


@rule
def a_mart_is_public_with_a_contract(project):
    return [m for m in project.marts if m["access"] != "public" or not m["contract"]["enforced"]]


@rule
def a_mart_has_a_yml_file_of_its_own(project):
    return [mart for mart in project.marts if PurePath(mart["patch_path"]).stem != mart["name"]]


@rule
def only_marts_are_published(project):
    return [m for m in project.models if (m["database"] == "warehouse") != (layer(m) == "marts")]


@rule
def a_published_view_reads_only_marts(project):
    return [
        mart
        for mart in project.marts
        if is_view(mart) and any(layer(parent) != "marts" for parent in project.parents(mart))
    ]


@rule
def exposures_read_marts(project):
    parents = [p for exposure in project.of_type("exposure") for p in project.parents(exposure)]
    return [parent for parent in parents if layer(parent) != "marts"]


@rule
def exposures_read_tables(project):
    parents = [p for exposure in project.of_type("exposure") for p in project.parents(exposure)]
    return [parent for parent in parents if is_view(parent)]


@rule
def a_model_has_few_joins(project):
    return [m for m in project.models if len(re.findall(r"\bjoin\s", sql_of(m))) > MOST_JOINS]


@rule
def a_model_has_few_leaf_children(project):
    def leaves(model):
        return [c for c in project.children(model, "model") if not project.children(c, "model")]

    return [model for model in project.models if len(leaves(model)) > MOST_LEAF_CHILDREN]


@rule
def a_chain_of_views_is_short(project):
    @cache
    def chain(key):
        node = project.nodes[key]
        above = [chain(parent["unique_id"]) for parent in project.parents(node, "model")]
        return 1 + max(above, default=0) if is_view(node) else 0

    return [m for m in project.models if chain(m["unique_id"]) > LONGEST_CHAIN_OF_VIEWS]


@rule
def the_aggregate_exposure_lists_the_marts_with_a_rule(project):
    listed = project.parents(project.nodes["exposure.copresence.aggregate_export"])
    return [m for m in project.marts if ("aggregate" in m["config"]["meta"]) != (m in listed)]


@pytest.mark.parametrize("name", RULES)
def test_rule(manifest, name):
    offenders = sorted(
        {node["unique_id"].split(".", 2)[2] for node in RULES[name](Project(manifest))}
    )
    waived = [pattern for patterns in WAIVERS.get(name, {}).values() for pattern in patterns]
    assert [o for o in offenders if not any(fnmatch(o, pattern) for pattern in waived)] == []
    unneeded = [pattern for pattern in waived if not any(fnmatch(o, pattern) for o in offenders)]
    assert unneeded == []


def test_every_waiver_is_of_a_rule():
    assert WAIVERS.keys() <= RULES.keys()
