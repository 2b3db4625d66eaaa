{# A query: the columns of marts.leaderboard, from the rows `ranked` of ranked_sides and their `leader_tests`. #}
{% macro leaderboard(tests) -%}
    select
        ranked.benchmark,
        ranked.protocol,
        ranked.grader,
        ranked.metric,
        ranked.k,
        ranked.rank,
        ranked.name as config,
        ranked.step,
        ranked.n_seeds,
        ranked.value,
        ranked.se,
        ranked.ci_low,
        ranked.ci_high,
        ranked.basis,
        ranked.leader,
        tests.diff,
        tests.ci_low as diff_ci_low,
        tests.ci_high as diff_ci_high,
        tests.p_value,
        -- Holm's, as the function `holm` gives it. That takes a list for each row, which is too slow for thousands.
        case
            when tests.p_value is not null then least(
                1e0, max(tests.p_value * tests.n_no_smaller) over (partition by ranked.b_id order by tests.p_value)
            )
        end as p_holm,
        cast(tests.family_size as integer) as family_size,
        -- With more questions than the usual ones, one can score lower and still be ahead on those that both have.
        case
            when ranked.name = ranked.leader then true
            when p_holm is not null
                then not {{ is_significant('p_holm') }} or (tests.diff > 0) = ranked.higher_is_better
        end as is_tied_with_leader,
        ranked.n_questions,
        ranked.higher_is_better,
        ranked.note
    from ranked
    left join (
        select
            t.*,
            count(t.p_value) over (partition by r.b_id) as family_size,
            count(t.p_value) over (partition by r.b_id order by t.p_value desc) as n_no_smaller
        from {{ tests }} as t
        inner join ranked as r on t.pair_id = r.pair_id
    ) as tests on ranked.pair_id = tests.pair_id
    order by ranked.benchmark, ranked.protocol, ranked.grader, ranked.rank, ranked.name
{%- endmacro %}


{# A query: the test against its leader of each row `followers` of ranked_sides. #}
{% macro leader_tests() -%}
    select followers.pair_id, r.diff, r.ci_low, r.ci_high, r.p_value
    from {{ tested('followers') }} as r
    inner join followers on r.a_id = followers.a_id
{%- endmacro %}
