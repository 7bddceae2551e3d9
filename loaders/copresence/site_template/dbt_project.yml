# A copresence site. Its settings are the vars at the end; models/ is for your own models.
name: site
profile: copresence

# The package's folder installs its incremental strategy and its seed reader.
macro-paths: [macros, dbt_packages/copresence/macros/overrides]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  require_certificate_validation: true
  # A model of yours may share a name with one of the package's without replacing it.
  require_ref_searches_node_package_before_root: true

# The package's seeds describe the example campus. This site's seeds take their place.
seeds:
  copresence:
    +enabled: false
