{{ config(
    materialized='incremental',
    pre_hook="{{ delete_missing('pair_id', ref('ranked_sides') ~ '(1, null, null)') }}"
) }}

with

followers as materialized (
    select * from {{ ref('ranked_sides') }}(1, null, null)
    where is_follower and {{ is_new('pair_id') }} and {{ is_last_batch() }}
)

{{ leader_tests() }}
