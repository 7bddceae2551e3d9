{# The same sound from one participant in one second is one recording: an upload's name may have
   milliseconds that its download's lacks. #}
{% macro distinct_recordings(stream) -%}
    select *
    from (
        select
            {{ epoch_milliseconds('uploads.named_at') }} as timestamp,
            uploads.named_at as utc_time,
            uploads.*,
            files.file_key,
            row_number() over (
                partition by
                    uploads.participant_id, uploads.survey_id, date_trunc('second', uploads.named_at),
                    uploads.digest
                order by uploads.named_at desc
            ) as copy_number
        from {{ ref('stg_phones__uploads') }} as uploads
        inner join {{ ref('stg_audit__files') }} as files on uploads.file_id = files.file_id
        where uploads.stream = '{{ stream }}'
    )
    where copy_number = 1
{%- endmacro %}
