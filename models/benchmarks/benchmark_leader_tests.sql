{{ config(
    materialized='incremental',
    pre_hook="{{ delete_missing('pair_id', ranked_by_default()) }}"
) }}

with

followers as materialized (
    select * from {{ ranked_by_default() }}
    where is_follower and {{ is_new('pair_id') }} and {{ is_last_batch() }}
)

{{ leader_tests() }}
