with

saved as materialized (select * from {{ checkpoints() }}),

curves as materialized ({{ checkpoint_curves('saved') }}),

scored as materialized ({{ checkpoint_cells('saved') }}),

-- The halves depend on the questions' ids alone.
questions as materialized (
    select
        scored.side_id,
        avg(scored.x) as x,
        dense_rank() over (partition by scored.track_id order by md5(scored.question), scored.benchmark) % 2 as half
    from scored
    group by scored.track_id, scored.side_id, scored.item, scored.benchmark, scored.question
),

-- Each step's score on each half and, where half is null, on all questions.
points as (
    select saved.curve_id, saved.step, halves.half, sum(saved.weight * halves.value) as value
    from (select q.side_id, q.half, avg(q.x) as value from questions as q group by q.side_id, q.half) as halves
    inner join saved on halves.side_id = saved.side_id
    group by saved.curve_id, saved.step, halves.half
    having count(*) = min(saved.n_tracks)

    union all

    select seeds.curve_id, seeds.step, null, avg(seeds.value)
    from ({{ checkpoint_values('saved', 'scored') }}) as seeds
    group by seeds.curve_id, seeds.step
),

-- A tie goes to the later step.
picks as materialized (
    select
        points.*,
        max(points.step) over steps as last_step,
        arg_max(points.value, points.step) over steps as last_value,
        count(*) over (partition by points.curve_id, points.step) = 3 as has_halves
    from points
    inner join curves on points.curve_id = curves.curve_id
    window steps as (partition by points.curve_id, points.half)
    qualify row_number() over (
        steps order by round(points.value, 12) * case when curves.higher_is_better then -1 else 1 end, points.step desc
    ) = 1
),

estimates as (
    select
        saved.curve_id,
        min(saved.weight) as weight,
        avg(questions.x) as value,
        var_pop(questions.x) as variance,
        cast(count(*) as integer) as n_questions,
        bool_and(saved.is_bounded) as is_rate,
        min(picks.step) = max(picks.step) as halves_agree
    from questions
    inner join saved on questions.side_id = saved.side_id
    inner join picks on saved.curve_id = picks.curve_id and saved.step = picks.step and questions.half != picks.half
    where picks.has_halves
    group by saved.curve_id, saved.track_id
),

held_out as (
    select
        e.curve_id,
        sum(e.weight * e.value) as value,
        sqrt(sum(power(e.weight * e.se, 2))) as se,
        sqrt(sum(power(e.weight * (e.value - e.ci_low), 2))) as below,
        sqrt(sum(power(e.weight * (e.ci_high - e.value), 2))) as above,
        bool_and(e.is_rate) as is_rate,
        bool_and(e.halves_agree) as halves_agree,
        cast(sum(e.n_questions) as integer) as n_questions
    from ({{ with_intervals('estimates') }}) as e
    group by e.curve_id
)

select
    curves.benchmark,
    curves.protocol,
    curves.grader,
    curves.slice,
    curves.metric,
    curves.k,
    curves.n_steps,
    picks.last_step,
    picks.last_value,
    picks.step as best_step,
    picks.value as best_seen_value,
    held_out.value as held_out_value,
    held_out.se,
    {{ limits('held_out.value - held_out.below', 'held_out.value + held_out.above', 'held_out.is_rate') }},
    picks.value - held_out.value as selection_bias,
    held_out.halves_agree,
    held_out.n_questions,
    curves.n_benchmarks,
    nullif(concat_ws(
        ' ',
        case
            when held_out.value is null
                then 'No questions can be held out, so the best value is as seen, and probably flatters its checkpoint.'
        end,
        curves.left_out
    ), '') as note
from curves
inner join picks on curves.curve_id = picks.curve_id and picks.half is null
left join held_out on curves.curve_id = held_out.curve_id
order by curves.benchmark, curves.protocol, curves.grader
