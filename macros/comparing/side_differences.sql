{#
    A query: the rows of `comparisons` (comparison_id, a_id, b_id, metric, k, slice), ready for with_tests. Those in
    `paired`, as pair_questions gives them, go by their questions. The others are unpaired, and go by each side's own
    score and error. `obstacle` says why, if there is no test.
#}
{% macro side_differences(comparisons, paired) -%}
    with

    compared_sides as materialized (
        select distinct
            hash(side.side_id, asked.metric, asked.k, asked.slice) as estimate_id,
            hash(side.benchmark, side.protocol, side.grader, side.step, asked.metric, asked.k, asked.slice) as pool_id,
            side.side_id, side.benchmark, side.protocol, side.grader, side.step, asked.metric, asked.k, asked.slice
        from ({{ sides_asked_of(comparisons) }}) as asked
        inner join {{ ref('all_sides') }} as side on asked.side_id = side.side_id
    ),

    pool_sides as (
        select pools.* replace (peer.side_id as side_id), hash(peer.side_id, pools.metric, pools.k, pools.slice)
        as estimate_id
        from (select distinct * exclude (estimate_id) replace (null as side_id) from compared_sides) as pools
        inner join {{ ref('all_sides') }} as peer
            on {{ same('pools', 'peer', ['benchmark', 'protocol', 'grader', 'step']) }}
        where peer.n_seeds > 1
    ),

    wanted_sides as (
        select *, 1e0 as weight from (select * from compared_sides union by name select * from pool_sides)
    ),

    side_estimates as materialized (select * from {{ estimated('wanted_sides') }}),

    joined as (
        select
            c.*,
            p.* exclude (comparison_id, diff, seeds_a, seeds_b, v_items, df_items, p_signs),
            one.higher_is_better and other.higher_is_better as higher_is_better,
            {{ is_pairable('one', 'c.metric', 'c.k') }} and {{ is_pairable('other', 'c.metric', 'c.k') }} as is_paired,
            case
                when is_paired then one.is_bounded and other.is_bounded
                else coalesce(estimate_a.is_rate and estimate_b.is_rate, false)
            end as is_rate,
            {%- for side in 'ab' %}
            {%- set estimate = 'estimate_' ~ side %}
            case when is_paired then p.seeds_{{ side }}.value else {{ estimate }}.value end as value_{{ side }},
            {
                'value': value_{{ side }},
                'is_rate': {{ estimate }}.is_rate,
                {%- for name in ['n_seeds', 'seed_variance', 'seed_noise'] %}
                '{{ name }}': case when is_paired then p.seeds_{{ side }}.{{ name }} else {{ estimate }}.{{ name }} end,
                {%- endfor %}
                'pool': {{ estimate }}.pool
            } as seeds_{{ side }},
            is_paired or {{ estimate }}.has_error as has_error_{{ side }},
            {%- endfor %}
            case
                when not (one.has_all_seeds and other.has_all_seeds) then 'a seed is missing'
                when is_paired then case
                    when p.comparison_id is null then 'no question is in the slice ' || c.slice
                    when p.n_questions = 0 then 'no question has the same id and text on both sides'
                    when p.n_questions = 1 then 'one question gives no error'
                    when p.v_items is null then 'the clusters give no error'
                end
                when value_a is null or value_b is null then case
                    when least(one.n_samples, other.n_samples) < c.k
                        then format('k = {} is above n = {}', c.k, least(one.n_samples, other.n_samples))
                    else format('{} has no such score', case when value_a is null then one.name else other.name end)
                end
                {%- for side, own, rival in [('a', 'one', 'b'), ('b', 'other', 'a')] %}
                when estimate_{{ side }}.is_off_scale and estimate_{{ rival }}.is_rate
                    then format('{}''s score is no fraction (if it is a percentage, write its % sign)', {{ own }}.name)
                {%- endfor %}
            end as obstacle,
            case when is_paired then p.diff when obstacle is null then value_a - value_b end as diff,
            case
                when is_paired then p.v_items
                when obstacle is null then {{ unpaired_variance('estimate_a', 'estimate_b') }}
            end as v_items,
            case when is_paired then p.df_items else {{ normal_df() }} end as df_items,
            case when p.n_clusters is null or p.v_questions = 0 then p.p_signs end as p_signs,
            p.p_signs as p_question_signs
        from {{ comparisons }} as c
        inner join {{ ref('all_sides') }} as one on c.a_id = one.side_id
        inner join {{ ref('all_sides') }} as other on c.b_id = other.side_id
        left join {{ paired }} as p on c.comparison_id = p.comparison_id
        {%- for side in 'ab' %}
        left join side_estimates as estimate_{{ side }}
            on hash(c.{{ side }}_id, c.metric, c.k, c.slice) = estimate_{{ side }}.estimate_id
        {%- endfor %}
    )

    select
        joined.* exclude (seeds_a, seeds_b)
        {%- for side in 'ab' %},
        {{ seed_terms('joined.seeds_' ~ side, 'joined.seeds_' ~ side ~ '.pool', 'joined.has_error_' ~ side) }}
            as terms_{{ side }}
        {%- endfor %}
    from joined
{%- endmacro %}


{# The variance over questions of a difference that can't be paired, as far as the two errors are known. #}
{% macro unpaired_variance(one, other) -%}
    coalesce(power({{ one }}.se_questions, 2), 0) + coalesce(power({{ other }}.se_questions, 2), 0)
{%- endmacro %}
