with

ranked as materialized (select * from {{ ref('ranked_sides') }}(1, null, null))

{{ leaderboard(ref('benchmark_leader_tests')) }}
