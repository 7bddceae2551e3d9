models:
  - name: fct_export_conflicts
    description: >
      One row per imported export and site that is left out, or that overrules a later export.
    data_tests:
      - unique_key:
          name: fct_export_conflicts_key
          arguments: {columns: [file_key, site]}
    columns:
      - name: file_key
        data_type: varchar
        description: "The export, in `fct_files`."
        constraints: [{type: not_null}]
      - name: site
        data_type: varchar
        description: The site that it speaks for.
        constraints: [{type: not_null}]
      - name: conflict
        data_type: varchar
        description: >
          `site_is_kept_here`: the site's own data is in this warehouse, so the export is left out.
          `folded_total_is_cut`: a later export claims a part of a folded total's hours, and the
          total stands for all of them.
        constraints: [{type: not_null}]
      - name: first_hour_at
        data_type: timestamp
        description: "Start of the first hour concerned, in UTC."
        constraints: [{type: not_null}]
      - name: last_hour_at
        data_type: timestamp
        description: "Start of the last one, in UTC."
        constraints: [{type: not_null}]
