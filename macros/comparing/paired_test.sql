{#
    A query: one row per contest of `cells` (as contender_cells gives them), testing side a against side b.
    The variance is the questions' plus each side's seeds', with Satterthwaite's degrees of freedom.
    `clusters` (contest_id, item, cluster_id) makes the questions' part a clustered one for its contests.
#}
{% macro paired_test(cells, clusters=none) -%}
    with

    questions as materialized ({{ paired_questions(cells) }}),

    matched as not materialized (select * from questions where questions.is_matched),

    differences as (
        select
            q.contest_id,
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
        group by q.contest_id
    ),

    seeds as (
        select cell.contest_id, cell.is_a, avg(cell.x) as mean, var_pop(cell.x) as variance
        from {{ cells }} as cell
        semi join matched on cell.contest_id = matched.contest_id and cell.item = matched.item
        where cell.n_seeds > 1
        group by cell.contest_id, cell.is_a, cell.seed_id
    ),

    sides as (
        select
            seeds.contest_id,
            seeds.is_a,
            count(*) as n_seeds,
            var_samp(seeds.mean) as v,
            avg(seeds.variance) as mean_variance
        from seeds
        group by seeds.contest_id, seeds.is_a
    ),

    between_seeds as (
        select
            sides.contest_id,
            sum({{ seed_variance(
                'sides.v',
                residual_mean_square(
                    'sides.mean_variance', 'case
                        when sides.is_a then d.variance_a
                        else d.variance_b
                    end', 'sides.n_seeds', 'd.n_questions'
                ),
                'sides.n_seeds',
                'd.n_questions'
            ) }}) as v_seeds,
            sum(power(sides.v / sides.n_seeds, 2) / (sides.n_seeds - 1)) as spread
        from sides
        inner join differences as d on sides.contest_id = d.contest_id
        group by sides.contest_id
    ),

    {% if clusters -%}
    in_clusters as (
        select matched.contest_id, matched.d, coalesce(known.cluster_id, matched.item) as cluster_id
        from matched
        left join {{ clusters }} as known on matched.contest_id = known.contest_id and matched.item = known.item
        where matched.contest_id in (select asked.contest_id from {{ clusters }} as asked)
    ),
    {%- endif %}

    variances as (
        select
            d.*,
            s.v_seeds,
            {%- if clusters %}
            c.n_clusters,
            c.se_clustered,
            case when c.contest_id is null then d.v_questions else power(c.se_clustered, 2) end as v_items,
            coalesce(c.n_clusters, d.n_questions) - 1 as df_items,
            c.contest_id is null and s.contest_id is null as is_plain,
            {%- else %}
            d.v_questions as v_items,
            d.n_questions - 1 as df_items,
            s.contest_id is null as is_plain,
            {%- endif %}
            v_items + coalesce(s.v_seeds, 0) as v_total,
            case
                when v_total > 1e-24
                    then greatest(1, power(v_total, 2) / (power(v_items, 2) / df_items + coalesce(s.spread, 0)))
            end as df
        from differences as d
        left join between_seeds as s on d.contest_id = s.contest_id
        {%- if clusters %}
        left join ({{ clustered_error('in_clusters', 'contest_id', 'd') }}) as c on d.contest_id = c.contest_id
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
            list_transform([0.975e0, 0.8e0], lambda level: {{ ref('t_quantile') }}(level, v.df)) as ts
        from variances as v
    )

    select
        asked.contest_id,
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
    from (select questions.contest_id, count(*) as n_asked from questions group by questions.contest_id) as asked
    left join tails on asked.contest_id = tails.contest_id
{%- endmacro %}
