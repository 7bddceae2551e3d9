models:
  - name: dim_users
    description: >
      One row per username seen. If some lines have none, one row with a null username stands
      for them.
    data_tests:
      - unique_key:
          name: dim_users_key
          arguments: {columns: [user_key]}
    columns:
      - name: user_key
        data_type: bigint
        description: "Key, derived from the username."
        constraints: [{type: not_null}]
      - name: username
        data_type: varchar
        description: "The username as logged, without surrounding blanks."
