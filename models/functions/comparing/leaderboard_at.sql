with

ranked as materialized (select * from {{ ref('ranked_sides') }}(k, benchmark, metric)),

behind as (select * from ranked where ranked.is_follower),

paired_rows as materialized (select * from {{ paired('behind') }}),

leader_tests as ({{ leader_tests('paired_rows') }})

{{ leaderboard('leader_tests') }}
