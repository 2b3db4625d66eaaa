{{ config(materialized='plain_view') }}

select * from {{ ref('leaderboard_at') }}(1)
