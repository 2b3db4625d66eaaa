with

ranked as materialized (select * from {{ ref('ranked_sides') }}(k, benchmark, metric)),

followers as (select * from ranked where ranked.is_follower),

leader_tests as ({{ leader_tests() }})

{{ leaderboard('leader_tests') }}
