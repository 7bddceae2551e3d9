{{ config(materialized='view') }}

{{ with_retention(ref('int_usage__days')) }}
