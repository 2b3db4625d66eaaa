{{ config(
    materialized='incremental',
    pre_hook="{{ delete_missing('comparison_id', ranked_by_default()) }}",
    post_hook="{{ pair_remaining_followers() }}"
) }}

with

followers as materialized (select * from ({{ unpaired_followers(is_incremental()) }}) where batch = 0)

select * from {{ paired('followers') }}
