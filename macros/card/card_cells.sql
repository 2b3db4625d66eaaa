{#
    A query: every stored score of each row of `contenders`, with its interval. Several seeds get that of
    marts.seed_means. Slices and suites have none there, so theirs adds the seeds' whole variance to the mean
    of the seeds' own half-widths, which errs on the wide side.
#}
{% macro card_cells(contenders) -%}
    with

    seats as materialized (
        select c.*, unnest(c.members, recursive := true)
        from (select * exclude (benchmark), benchmark as test from {{ contenders }}) as c
    ),

    stored as (
        {%- for table in ['scores', 'slice_scores', 'suite_scores'] %}
        select distinct
            seats.contender_id,
            s.run,
            {{ 's.slice' if table == 'slice_scores' else 'null' }} as slice,
            s.metric,
            s.k,
            s.value,
            s.ci_low,
            s.ci_high,
            s.n_questions,
            s.basis
        from {{ ref(table) }} as s
        inner join seats
            {%- if table == 'suite_scores' %}
            on seats.is_suite and s.suite = seats.test and {{ same('s', 'seats', ['run', 'step', 'protocol', 'grader']) }}
            {%- else %}
            on not seats.is_suite and s.evaluation_id = seats.evaluation_id
            {%- endif %}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    averaged as materialized (
        select
            stored.contender_id,
            stored.slice,
            stored.metric,
            stored.k,
            count(*) as n_runs,
            avg(stored.value) as value,
            avg(stored.ci_low) as low,
            avg(stored.ci_high) as high,
            var_samp(stored.value) / count(*) as v,
            min(stored.n_questions) as n_questions,
            max(stored.basis) as basis,
            stored.metric != 'mean_tokens' and bool_and(stored.value between 0 and 1) as is_rate
        from stored
        group by stored.contender_id, stored.slice, stored.metric, stored.k
    ),

    widened as (
        select
            averaged.*,
            coalesce((averaged.low + averaged.high) / 2, averaged.value) as centre,
            sqrt(coalesce(power(averaged.high - averaged.low, 2) / 4, 0) + t.t * t.t * averaged.v) as half_width
        from averaged
        left join ({{ t_values('averaged.n_runs - 1', 'averaged') }}) as t on averaged.n_runs - 1 = t.df
    ),

    bounded as (select widened.*, {{ interval('widened.centre', 'widened.half_width', 'widened.is_rate') }} from widened)

    select
        c.* exclude (members),
        b.slice,
        b.metric,
        b.k,
        b.value,
        case when b.n_runs = 1 then b.low else coalesce(means.ci_low, b.ci_low) end as ci_low,
        case when b.n_runs = 1 then b.high else coalesce(means.ci_high, b.ci_high) end as ci_high,
        b.n_questions,
        b.basis,
        b.is_rate
    from bounded as b
    inner join {{ contenders }} as c on b.contender_id = c.contender_id and b.n_runs = c.n_seeds
    left join (select * from {{ ref('seed_means') }} as m where m.config in (select seats.name from seats)) as means
        on
            c.name = means.config
            and {{ same('c', 'means', ['step', 'benchmark', 'protocol', 'grader']) }}
            and {{ same('b', 'means', ['metric', 'k']) }}
            and b.slice is null
{%- endmacro %}
