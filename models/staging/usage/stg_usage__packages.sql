{{ config(meta={'built_locally': true}) }}

with

-- The entries are part of this view's SQL, so a changed file restates what reads it.
entries (entry_number, title, kind, url, ident) as (
    values
    {% for row in package_rows(source('site_packages', 'packages')) -%}
        ({{ row | join(', ') }}),
    {% endfor -%}
    (0, '', '', '', '')
)

select
    entry_number,
    {{ clean_name('title') }} as title,
    lower({{ clean_name('kind') }}) as kind,
    {{ clean_name('url') }} as url,
    {{ clean_name('ident') }} as ident
from entries
where entry_number > 0
