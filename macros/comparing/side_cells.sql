{#
    A query: each question's score `x` for each seed of each row of `sides_asked` (comparison_id, is_a,
    side_id, metric, k, slice). `item` stands for the benchmark and the question. `sampling_variance`
    is the jackknife's over the question's samples; null where n = k, or with partial credit.
#}
{% macro side_cells(sides_asked) -%}
    with

    side_members as materialized (
        select
            asked_side.comparison_id,
            asked_side.is_a,
            asked_side.side_id,
            asked_side.metric,
            asked_side.k,
            asked_side.slice,
            side.n_seeds,
            unnest(side.members, recursive := true)
        from {{ sides_asked }} as asked_side
        inner join {{ ref('all_sides') }} as side on asked_side.side_id = side.side_id
    ),

    chances as materialized (
        select
            asked.metric,
            asked.k,
            outcome.n,
            outcome.correct,
            -- With all samples, without a correct one, and without a wrong one.
            list_transform(
                [[0, 0], [1, 1], [1, 0]],
                lambda gone: {{ chance('asked.metric', 'outcome.n - gone[1]', 'outcome.correct - gone[2]', 'asked.k') }}
            ) as xs,
            xs[1] as x,
            case
                when outcome.n > asked.k then (1 - 1e0 / outcome.n) * (
                    outcome.correct * coalesce(power(xs[2] - xs[1], 2), 0)
                    + (outcome.n - outcome.correct) * coalesce(power(xs[3] - xs[1], 2), 0)
                )
            end as sampling_variance
        from (select distinct side_members.metric, side_members.k from side_members) as asked
        cross join {{ ref('all_outcomes') }} as outcome
    )

    select
        side_members.comparison_id,
        side_members.is_a,
        side_members.side_id,
        hash(side_members.run) as seed_id,
        side_members.n_seeds,
        side_members.benchmark,
        counts.question,
        hash(side_members.benchmark, counts.question) as item,
        counts.question_hash,
        case when side_members.metric = 'mean' then {{ question_score('counts') }} else chances.x end as x,
        case when side_members.metric != 'mean' or counts.partial_score is null then chances.sampling_variance end
            as sampling_variance,
        counts.n = 1 and counts.partial_score is null as is_one_verdict
    from (
        select * from {{ ref('all_counts') }} as held
        where held.count_set_id in (select side_members.count_set_id from side_members)
    ) as counts
    inner join side_members on counts.count_set_id = side_members.count_set_id
    left join chances using (metric, k, n, correct)
    left join (
        select * from {{ ref('benchmark_slices') }} as known
        where known.slice in (select side_members.slice from side_members)
    ) as sliced
        on side_members.benchmark = sliced.benchmark and side_members.slice = sliced.slice
        and counts.question = sliced.question
    where
        side_members.slice is null
        or sliced.slice is not null
        or counts.position < try_cast(regexp_extract(side_members.slice, '^head([0-9]+)$', 1) as integer)
{%- endmacro %}


{# A query: `sides_asked`, two rows for each of `comparisons` (comparison_id, a_id, b_id, metric, k, slice). #}
{% macro sides_asked_of(comparisons) -%}
    select
        comparison.comparison_id,
        unnest([true, false]) as is_a,
        unnest([comparison.a_id, comparison.b_id]) as side_id,
        comparison.metric,
        comparison.k,
        comparison.slice
    from {{ comparisons }} as comparison
{%- endmacro %}
