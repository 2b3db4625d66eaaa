{#
    A query: the columns of marts.leaderboard, from the rows `ranked` of ranked_sides and their `tests`.
    The leader was picked for its score, and any other might have been. So the family is all pairs, tested or not.
#}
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
        tests.p_holm,
        tests.family_size,
        -- With more questions than the usual ones, one can score lower and still be ahead on those that both have.
        case
            when ranked.name = ranked.leader then true
            when tests.p_holm is not null
                then not {{ is_significant('tests.p_holm') }} or (tests.diff > 0) = ranked.higher_is_better
        end as is_tied_with_leader,
        ranked.n_questions,
        ranked.higher_is_better,
        ranked.note,
        tests.p_family,
        tests.is_paired
    from ranked
    left join ({{ with_holm(tests, 'b_id', 'n_tests * (n_tests + 1) // 2') }}) as tests on ranked.a_id = tests.a_id
    order by ranked.benchmark, ranked.protocol, ranked.grader, ranked.rank, ranked.name
{%- endmacro %}


{# A query: the test against its leader of each follower in `ranked`. `paired` has their rows of pair_questions. #}
{% macro leader_tests(paired) -%}
    with

    followers as materialized (
        select ranked.comparison_id, ranked.a_id, ranked.b_id, ranked.metric, ranked.k, ranked.slice
        from ranked
        where ranked.is_follower
    ),

    side_rows as materialized ({{ side_differences('followers', paired) }})

    select * from ({{ with_tests('side_rows') }})
{%- endmacro %}
