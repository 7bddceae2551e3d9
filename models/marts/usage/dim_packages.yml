models:
  - name: dim_packages
    description: >
      One row per entry of seeds/packages.yaml. Packages that appear by themselves are not here.
    data_tests:
      - unique_key:
          name: dim_packages_key
          arguments: {columns: [entry_number]}
    columns:
      - name: entry_number
        data_type: integer
        description: "Position in the file, from 1."
        constraints: [{type: not_null}]
      - name: title
        data_type: varchar
        description: The package's name in all figures. Entries with one title are one package.
      - name: kind
        data_type: varchar
        description: "`zim`, `app` or `files`."
      - name: url
        data_type: varchar
        description: Its address as listed.
      - name: host
        data_type: varchar
        description: The host that requests must name.
      - name: zim
        data_type: varchar
        description: The ZIM's name in addresses.
      - name: skipped_because
        data_type: varchar
        description: Why the entry is not used; null if it is.
