{{ config(materialized='view') }}

{{ hours_by_local_date(ref('int_phones__quarter_hours')) }}
