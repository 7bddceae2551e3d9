{{ config(materialized='view') }}

with

totals as (
    {{ period_totals('nmon', [
        'uptime_minutes', 'cpu_busy_percent_seconds', 'cpu_observed_seconds',
        'memory_free_mb_seconds', 'memory_total_mb_seconds',
        'network_read_kb', 'network_written_kb', 'disk_read_kb', 'disk_written_kb',
    ]) }}
)

select
    site,
    horizon,
    period_start,
    period_label,
    is_pending,
    uptime_minutes,
    cast(cpu_busy_percent_seconds as double) / nullif(cpu_observed_seconds, 0) as mean_cpu_busy_percent,
    100 - 100 * cast(memory_free_mb_seconds as double) / nullif(memory_total_mb_seconds, 0)
        as mean_memory_used_percent,
    network_read_kb,
    network_written_kb,
    disk_read_kb,
    disk_written_kb
from totals
