-- A table, because a view would depend on the folder from which it is read.
{{ config(materialized='table', meta={'built_locally': true}) }}

{% set refusal = "'seeds/building.geojson cannot be used: '" %}

with

documents as (
    select ltrim(content, chr(65279)) as geojson from {{ source('site_maps', 'buildings') }}
),

features as (
    select
        unnest(
            case
                when not json_valid(geojson) then error({{ refusal }} || 'it is not valid JSON.')
                when json_type(geojson, '$.features') is distinct from 'ARRAY'
                    then error({{ refusal }} || 'it is not a GeoJSON FeatureCollection.')
                else json_extract(geojson, '$.features[*]')
            end
        ) as feature
    from documents
),

buildings as (
    select
        {{ clean_name("feature ->> '$.properties.key'") }} as building_key,
        feature ->> '$.properties.description' as description,
        try_cast(feature ->> '$.properties.lon' as double) as lon,
        try_cast(feature ->> '$.properties.lat' as double) as lat,
        feature ->> '$.geometry' as geometry
    from features
)

select
    case
        when building_key is null then error({{ refusal }} || 'a feature has no `key` property.')
        when count(*) over (partition by upper(building_key)) > 1
            then error(
                {{ refusal }} || 'it repeats the key ' || building_key
                || '; keep one feature, with a MultiPolygon if the building has several parts.'
            )
        else building_key
    end as building_key,
    description,
    lon,
    lat,
    geometry
from buildings
