with

saved as materialized ({{ checkpoints() }}),

scored as materialized ({{ checkpoint_cells('saved') }}),

-- A straight line through each question's scores. Its two ends are then compared like two models.
lines as (
    select
        scored.curve_id as comparison_id,
        scored.seed_id,
        scored.item,
        min(scored.n_seeds) as n_seeds,
        regr_slope(scored.x, scored.step) * (max(scored.step) - min(scored.step)) as change
    from scored
    group by scored.curve_id, scored.seed_id, scored.item
    having count(*) > 1
),

cells as materialized (
    select
        lines.comparison_id,
        side.is_a,
        lines.seed_id,
        lines.n_seeds,
        lines.item,
        null::bigint as question_hash,
        case when side.is_a then lines.change else 0 end as x,
        null::double as sampling_variance,
        false as is_one_verdict
    from lines
    cross join (select unnest([true, false]) as is_a) as side
),

points as (
    select
        scored.curve_id,
        scored.step,
        avg(scored.x) as value,
        round(avg(scored.x) - lag(avg(scored.x)) over (partition by scored.curve_id order by scored.step), 12) as rise
    from scored
    group by scored.curve_id, scored.step
),

curves as (
    select
        points.curve_id,
        min(points.step) as first_step,
        max(points.step) as last_step,
        arg_min(points.value, points.step) as first_value,
        arg_max(points.value, points.step) as last_value,
        min(points.rise) >= 0 or max(points.rise) <= 0 as is_monotone
    from points
    group by points.curve_id
)

select
    saved.benchmark,
    saved.protocol,
    saved.grader,
    saved.slice,
    saved.metric,
    saved.k,
    cast(saved.n_steps as integer) as n_steps,
    curves.* exclude (curve_id),
    tests.diff as fitted_change,
    tests.se,
    {{ difference_interval('tests.diff', 'tests.half_width', 'false') }},
    tests.p_value,
    tests.n_questions,
    saved.n_seeds
from ({{ paired_test('cells') }}) as tests
inner join saved on tests.comparison_id = saved.side_id
inner join curves on tests.comparison_id = curves.curve_id
order by saved.benchmark, saved.protocol, saved.grader
