with

ranked as materialized (select * from {{ ranked_by_default() }})

{{ leaderboard(ref('benchmark_leader_tests')) }}
