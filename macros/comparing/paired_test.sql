{#
    A query: one row per comparison of `cells` (as side_cells gives them), testing side a against side b.
    The variance is the questions' plus each side's seeds', with Satterthwaite's degrees of freedom.
    `clusters` (comparison_id, item, cluster_id) makes the questions' part a clustered one for its comparisons.
#}
{% macro paired_test(cells, clusters=none) -%}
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

    seed_spreads as (
        select
            seeds.comparison_id,
            seeds.is_a,
            count(*) as n_seeds,
            var_samp(seeds.mean) as v,
            avg(seeds.variance) as mean_variance
        from seeds
        group by seeds.comparison_id, seeds.is_a
    ),

    between_seeds as (
        select
            seed_spreads.comparison_id,
            sum({{ seeds_share(
                'seed_spreads.v',
                residual_mean_square(
                    'seed_spreads.mean_variance',
                    'case when seed_spreads.is_a then d.variance_a else d.variance_b end',
                    'seed_spreads.n_seeds',
                    'd.n_questions'
                ),
                'seed_spreads.n_seeds',
                'd.n_questions'
            ) }}) as v_seeds,
            sum(power(seed_spreads.v / seed_spreads.n_seeds, 2) / (seed_spreads.n_seeds - 1)) as spread
        from seed_spreads
        inner join differences as d on seed_spreads.comparison_id = d.comparison_id
        group by seed_spreads.comparison_id
    ),

    {% if clusters -%}
    in_clusters as (
        select matched.comparison_id, matched.d, coalesce(known.cluster_id, matched.item) as cluster_id
        from matched
        left join {{ clusters }} as known on matched.comparison_id = known.comparison_id and matched.item = known.item
        where matched.comparison_id in (select asked.comparison_id from {{ clusters }} as asked)
    ),
    {%- endif %}

    variances as (
        select
            d.*,
            s.v_seeds,
            {%- if clusters %}
            c.n_clusters,
            c.se_clustered,
            case when c.comparison_id is null then d.v_questions else power(c.se_clustered, 2) end as v_items,
            coalesce(c.n_clusters, d.n_questions) - 1 as df_items,
            c.comparison_id is null and s.comparison_id is null as is_plain,
            {%- else %}
            d.v_questions as v_items,
            d.n_questions - 1 as df_items,
            s.comparison_id is null as is_plain,
            {%- endif %}
            v_items + coalesce(s.v_seeds, 0) as v_total,
            case
                when v_total > 1e-24
                    then greatest(1, power(v_total, 2) / (power(v_items, 2) / df_items + coalesce(s.spread, 0)))
            end as df
        from differences as d
        left join between_seeds as s on d.comparison_id = s.comparison_id
        {%- if clusters %}
        left join ({{ clustered_error('in_clusters', 'comparison_id', 'd') }}) as c on d.comparison_id = c.comparison_id
        {%- endif %}
    ),

    tails as materialized (
        select
            v.*,
            {{ sign_test('v.n_gained', 'v.n_lost') }} as p_signs,
            list_transform(
                [[v.v_questions, v.n_questions - 1], [v.v_total, v.df]],
                lambda test: {{ ref('t_p_value') }}(v.diff / nullif(sqrt(test[1]), 0), test[2])
            ) as ps,
            list_transform(
                [0.975e0, {{ var('power') }}::double], lambda level: {{ ref('t_quantile') }}(level, v.df)
            ) as ts
        from variances as v
    )

    select
        asked.comparison_id,
        tails.value_a,
        tails.value_b,
        tails.diff,
        coalesce(tails.n_questions, 0) as n_questions,
        cast(asked.n_asked - coalesce(tails.n_questions, 0) as integer) as n_unmatched,
        tails.n_gained,
        tails.n_lost,
        sqrt(tails.v_questions) as se_questions,
        -- Where every question differs by the same amount there is no t, and only the signs are evidence.
        case when tails.is_one_verdict or tails.v_questions = 0 then tails.p_signs else tails.ps[1] end as p_questions,
        {%- if clusters %}
        tails.n_clusters,
        tails.se_clustered,
        {%- endif %}
        sqrt(tails.v_total) as se,
        tails.df,
        case when tails.v_total = 0 and tails.diff = 0 then 0e0 else tails.ts[1] * se end as half_width,
        case
            when tails.is_plain or (tails.v_total <= 1e-24 and tails.v_questions = 0) then p_questions
            else tails.ps[2]
        end as p_value,
        (tails.ts[1] + tails.ts[2]) * se as detectable_diff,
        case when tails.v_samples is not null then least(tails.v_samples, tails.v_items) / nullif(tails.v_total, 0) end
            as share_samples,
        tails.v_seeds / nullif(tails.v_total, 0) as share_seeds,
        greatest(tails.v_items - coalesce(tails.v_samples, 0), 0) / nullif(tails.v_total, 0) as share_questions
    from (select questions.comparison_id, count(*) as n_asked from questions group by questions.comparison_id) as asked
    left join tails on asked.comparison_id = tails.comparison_id
{%- endmacro %}
