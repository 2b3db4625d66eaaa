{{ config(
    materialized='incremental',
    pre_hook="{{ delete_missing('pair_id', ranked_by_default()) }}",
    post_hook="{{ add_remaining_leader_tests() }}"
) }}

with

followers as materialized (select * from ({{ untested_followers(is_incremental()) }}) where batch = 0)

{{ leader_tests() }}
