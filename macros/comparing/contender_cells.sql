{#
    A query: each question's score `x` for each seed of each row of `entrants` (contest_id, is_a,
    contender_id, metric, k, slice). `item` stands for the benchmark and the question. `sampling_variance`
    is the jackknife's over the question's samples; null where n = k, or with partial credit.
#}
{% macro contender_cells(entrants) -%}
    with

    seats as materialized (
        select
            entrant.contest_id,
            entrant.is_a,
            entrant.contender_id,
            entrant.metric,
            entrant.k,
            entrant.slice,
            contender.n_seeds,
            unnest(contender.members, recursive := true)
        from {{ entrants }} as entrant
        inner join {{ ref('int_contenders') }} as contender on entrant.contender_id = contender.contender_id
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
        from (select distinct seats.metric, seats.k from seats) as asked
        cross join {{ ref('int_outcomes') }} as outcome
    )

    select
        seats.contest_id,
        seats.is_a,
        seats.contender_id,
        hash(seats.run) as seed_id,
        seats.n_seeds,
        seats.benchmark,
        counts.question,
        hash(seats.benchmark, counts.question) as item,
        counts.question_hash,
        case when seats.metric = 'mean' then {{ question_score('counts') }} else chances.x end as x,
        case when seats.metric != 'mean' or counts.partial_score is null then chances.sampling_variance end
            as sampling_variance,
        counts.n = 1 and counts.partial_score is null as is_one_verdict
    from (
        select * from {{ ref('int_tally_counts') }} as tallies
        where tallies.tally_id in (select seats.tally_id from seats)
    ) as counts
    inner join seats on counts.tally_id = seats.tally_id
    left join chances
        on
            seats.metric = chances.metric and seats.k = chances.k
            and counts.n = chances.n and counts.correct = chances.correct
    left join (
        select * from {{ ref('int_slice_questions') }} as known
        where known.slice in (select seats.slice from seats)
    ) as sliced
        on seats.benchmark = sliced.benchmark and seats.slice = sliced.slice and counts.question = sliced.question
    where
        seats.slice is null
        or sliced.slice is not null
        or counts.position < try_cast(regexp_extract(seats.slice, '^head([0-9]+)$', 1) as integer)
{%- endmacro %}


{# A query: the two entrants of each row of `contests` (contest_id, a_id, b_id, metric, k, slice). #}
{% macro entrants_of(contests) -%}
    select
        contest.contest_id,
        unnest([true, false]) as is_a,
        unnest([contest.a_id, contest.b_id]) as contender_id,
        contest.metric,
        contest.k,
        contest.slice
    from {{ contests }} as contest
{%- endmacro %}
