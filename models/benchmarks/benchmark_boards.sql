with

entries as materialized (
    select
        config,
        benchmark,
        protocol,
        grader,
        bool_or(basis = 'computed' and metric = 'mean') as has_counts,
        max(k) as top_k,
        min(n_questions) filter (where has_usual_questions) as n_questions,
        {%- for name in ['metric', 'partial_value'] %}
        arg_min({{ name }}, {{ main_score_order('latest') }})
        filter (where {{ is_main_score('latest', 'latest.grader') }}) as {{ name }}{{ ',' if loop.first }}
        {%- endfor %}
    from {{ ref('latest_scores') }} as latest
    group by config, benchmark, protocol, grader
),

boards as materialized (
    select
        benchmark,
        protocol,
        grader,
        min(n_questions) as n_questions,
        bool_or(has_counts) as has_counts,
        max(top_k) as top_k,
        count(metric) > 0 as has_main_score,
        -- A harness's average of other benchmarks, or a typed table's.
        coalesce(bool_or(metric = 'group_mean'), false)
        or regexp_full_match(lower(benchmark), 'avg\.?|average|mean') as is_group,
        -- Reported scores from 10 to 100, beside fractions and nothing between, are taken for percentages of a rate.
        coalesce(
            bool_and(partial_value between 0 and 1) filter (where has_counts),
            bool_and(partial_value between 0 and 1)
            or (
                bool_and(
                    partial_value between 0 and 1 or (partial_value between 10 and 100 and metric in ('mean', 'score'))
                )
                and bool_or(partial_value > 0 and partial_value <= 1)
            ),
            max(top_k) is not null
        ) as is_rate
    from entries
    group by benchmark, protocol, grader
),

votes as (
    select
        boards.*,
        {{ higher_is_better('boards') }} as higher_is_better,
        (
            select cast(count(distinct entries.config) as integer) from entries where {{ fits('entries', 'boards') }}
        ) as n_configs
    from boards
)

select
    row_number() over (order by votes.benchmark, votes.protocol, votes.grader) as board_id,
    votes.* exclude (has_counts),
    cast(row_number() over (
        partition by votes.benchmark
        order by
            coalesce(votes.protocol, 'unknown') != stated.protocol,
            coalesce(votes.grader, 'unknown') != stated.grader,
            votes.has_main_score desc, votes.n_configs desc, votes.higher_is_better desc, votes.is_rate desc,
            votes.has_counts desc, votes.top_k desc, votes.protocol, votes.grader
    ) as integer) as place
from votes
left join ({{ stated_benchmarks() }}) as stated on votes.benchmark = stated.benchmark
