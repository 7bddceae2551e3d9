seeds:
  - name: kpis
    description: The rankings in `fct_kpis`, one row per KPI. Every indicator has a total without being listed.
    config:
      database: internal
      meta: {seed_key: [kpi]}
    columns:
      - {name: kpi, data_type: varchar, description: Name of the KPI.}
      - name: indicator
        data_type: varchar
        description: The indicator that it sums.
        config: {meta: {required: true}}
      - name: grouping
        data_type: varchar
        description: "What is ranked: subjects, each subject's details, all details together, or nothing."
        config: {meta: {required: true, accepted_values: [subject, detail_per_subject, subject_and_detail, total]}}
      - {name: top_n, data_type: integer, description: "How many ranks are kept, or empty for all."}

  - name: connectivity_probes
    description: What phones and computers fetch to test a network, one row per address. These are no packages.
    config:
      database: internal
      meta: {seed_key: [address]}
    columns:
      - {name: address, data_type: varchar, description: "A host, or a path on any host."}
      - {name: platform, data_type: varchar, description: Who asks for it. Not read.}

  - name: asset_extensions
    description: File types that are no pages, one row per extension. They decide where a log has no content type.
    config:
      database: internal
      meta: {seed_key: [extension]}
    columns:
      - {name: extension, data_type: varchar, description: "The extension, such as css."}
