{# Folds the days that `due` lists, then deletes their raw rows. This is the hook of the model that
   builds `due`, in the same transaction and database file: a crash leaves each row raw or folded,
   never both and never neither. It folds from the raw rows themselves, so no model can be stale. #}
{% macro fold_and_purge(due) %}
    {% set counts = ref('int_usage__log_counts') %}
    {% set raw = '"' ~ due.database ~ '".raw' %}
    {% set months = run_query(
        "select min(logged_date), max(logged_date) from " ~ due ~ " group by date_trunc('month', logged_date)"
    ).rows if execute and target.type == 'duckdb' else [] %}

    {% for first, last in months %}
        {% set is_due %}
            logged_date between date '{{ first }}' and date '{{ last }}'
            and (file_id, logged_date) in (select file_id, logged_date from {{ due }})
        {% endset %}

        create temp table folding as select * from {{ counts }} where {{ is_due }};

        merge into {{ raw }}.folded_counts as folded
        using (
            select
                file_id, {{ start_of('year', 'local_date') }} as year_start, indicator, subject, detail,
                min(hour_started_at) as first_hour_at, max(hour_started_at) as last_hour_at,
                sum(value) as value
            from folding
            where active_minutes is null
            group by all
        ) as new using (file_id, year_start, indicator, subject, detail)
        when matched then update set
            first_hour_at = least(folded.first_hour_at, new.first_hour_at),
            last_hour_at = greatest(folded.last_hour_at, new.last_hour_at),
            value = folded.value + new.value
        when not matched then insert by name;

        insert into {{ raw }}.folded_minutes by name
        select
            file_id, hour_started_at, {{ to_local('hour_started_at') }} as local_hour, local_date,
            indicator, subject, active_minutes
        from folding
        where active_minutes is not null
        order by hour_started_at;

        drop table folding;

        {% for table in ['web_requests', 'nmon_snapshots', 'nmon_readings'] %}
            delete from {{ raw }}.{{ table }} where {{ is_due }};
        {% endfor %}
    {% endfor %}

    {% if months %}
        update {{ raw }}.file_spans set raw_table = 'folded'
        where (file_id, cast(first_logged_at as date)) in (select file_id, logged_date from {{ due }})
    {% endif %}
{% endmacro %}
