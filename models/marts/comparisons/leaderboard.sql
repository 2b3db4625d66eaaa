with

ranked as materialized (select * from {{ ranked_by_default() }} where {{ is_last_batch() }}),

leader_tests as ({{ leader_tests(ref('benchmark_leader_differences')) }})

{{ leaderboard('leader_tests') }}
