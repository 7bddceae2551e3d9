# A copresence site. Its settings are the vars at the end; models/ is for your own models.
name: site
profile: copresence

# The package's folder installs its incremental strategy and its seed reader.
macro-paths: [macros, dbt_packages/copresence/macros/overrides]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

# The package's seeds describe the example campus. This site's seeds take their place.
seeds:
  copresence:
    +enabled: false
