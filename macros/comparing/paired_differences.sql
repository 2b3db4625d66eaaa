{#
    A query: one row per comparison of `cells` (as side_cells gives them), with what a test of side a against side b
    needs. `v_items` is the variance of `diff` over questions, with `df_items` degrees of freedom. `seeds_a` and
    `seeds_b` say how each side's seeds vary. `p_signs` is the exact test, where there is no t or a worse one.
    `clusters` (comparison_id, item, cluster_id) makes `v_items` a clustered variance for its comparisons.
#}
{% macro paired_differences(cells, clusters=none) -%}
    with

    questions as materialized ({{ paired_questions(cells) }}),

    matched as not materialized (select * from questions where questions.is_matched),

    differences as (
        select
            q.comparison_id,
            cast(count(*) as integer) as n_questions,
            avg(q.x_a) as value_a,
            avg(q.x_b) as value_b,
            case when abs(avg(q.d)) < 1e-15 then 0e0 else avg(q.d) end as diff,
            cast(count_if(q.d > 0) as integer) as n_gained,
            cast(count_if(q.d < 0) as integer) as n_lost,
            case when var_samp(q.d) < 1e-24 then 0e0 else var_samp(q.d) / count(*) end as v_questions,
            case when count(q.sampling_variance) = count(*) then avg(q.sampling_variance) / count(*) end as v_samples,
            var_pop(q.x_a) as variance_a,
            var_pop(q.x_b) as variance_b,
            bool_and(q.is_one_verdict) as is_one_verdict
        from matched as q
        group by q.comparison_id
    ),

    seeds as (
        select cell.comparison_id, cell.is_a, avg(cell.x) as mean, var_pop(cell.x) as variance
        from {{ cells }} as cell
        semi join matched on cell.comparison_id = matched.comparison_id and cell.item = matched.item
        where cell.n_seeds > 1
        group by cell.comparison_id, cell.is_a, cell.seed_id
    ),

    seed_spreads as materialized (
        select
            seeds.comparison_id,
            seeds.is_a,
            cast(count(*) as integer) as n_seeds,
            var_samp(seeds.mean) as seed_variance,
            avg(seeds.variance) as mean_variance
        from seeds
        group by seeds.comparison_id, seeds.is_a
    )

    {%- if clusters %},

    in_clusters as (
        select matched.comparison_id, matched.d, coalesce(known.cluster_id, matched.item) as cluster_id
        from matched
        left join {{ clusters }} as known on matched.comparison_id = known.comparison_id and matched.item = known.item
        where matched.comparison_id in (select asked.comparison_id from {{ clusters }} as asked)
    )
    {%- endif %}

    select
        asked.comparison_id,
        d.diff,
        coalesce(d.n_questions, 0) as n_questions,
        cast(asked.n_asked - coalesce(d.n_questions, 0) as integer) as n_unmatched,
        d.n_gained,
        d.n_lost,
        d.v_questions,
        d.v_samples,
        {%- for side in 'ab' %}
        {
            'value': d.value_{{ side }},
            'n_seeds': coalesce(of_{{ side }}.n_seeds, 1),
            'seed_variance': of_{{ side }}.seed_variance,
            'seed_noise': {{ seed_noise(
                'of_' ~ side ~ '.mean_variance', 'd.variance_' ~ side, 'of_' ~ side ~ '.n_seeds', 'd.n_questions'
            ) }}
        } as seeds_{{ side }},
        {%- endfor %}
        {%- if clusters %}
        c.n_clusters,
        c.se_clustered,
        case when c.comparison_id is null then d.v_questions else power(c.se_clustered, 2) end as v_items,
        coalesce(c.n_clusters, d.n_questions) - 1e0 as df_items,
        {%- else %}
        d.v_questions as v_items,
        d.n_questions - 1e0 as df_items,
        {%- endif %}
        case when d.is_one_verdict or d.v_questions = 0 then {{ sign_test('d.n_gained', 'd.n_lost') }} end as p_signs
    from (select questions.comparison_id, count(*) as n_asked from questions group by questions.comparison_id) as asked
    left join differences as d on asked.comparison_id = d.comparison_id
    left join seed_spreads as of_a on asked.comparison_id = of_a.comparison_id and of_a.is_a
    left join seed_spreads as of_b on asked.comparison_id = of_b.comparison_id and not of_b.is_a
    {%- if clusters %}
    left join ({{ clustered_error('in_clusters', 'comparison_id', 'd') }}) as c on asked.comparison_id = c.comparison_id
    {%- endif %}
{%- endmacro %}
