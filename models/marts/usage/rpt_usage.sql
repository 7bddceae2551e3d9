{{ config(materialized='view') }}

{{ period_totals('web', [
    'requests', 'pages_opened', 'package_home_visits', 'usage_minutes',
    'shared_files_created', 'shared_files_deleted',
]) }}
