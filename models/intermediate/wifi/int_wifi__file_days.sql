{{ config(materialized='view') }}

{{ file_days(ref('int_audit__file_spans'), 'wifi_sessions') }}
