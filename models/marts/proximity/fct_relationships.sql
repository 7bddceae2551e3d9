{{ config(materialized='incremental', post_hook='{{ copresence.create_relationships_macro(this.schema) }}') }}

{{ classify_relationships(
    meetings=by_period(ref('fct_meetings'), changes=[ref('fct_meetings'), ref('int_proximity__label_days')]),
    devices=lookup(ref('dim_proximity_devices')),
    types=ref('dim_relationship_types')
) }}
