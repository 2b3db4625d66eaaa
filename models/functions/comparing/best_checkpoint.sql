with

saved as materialized ({{ checkpoints() }}),

scored as materialized ({{ checkpoint_cells('saved') }}),

-- The halves depend on the questions' ids alone.
questions as materialized (
    select
        scored.curve_id,
        scored.step,
        scored.item,
        avg(scored.x) as x,
        dense_rank() over (partition by scored.curve_id order by md5(scored.question), scored.benchmark) % 2 as half
    from scored
    group by scored.curve_id, scored.step, scored.item, scored.benchmark, scored.question
),

-- The best step on each half and, where half is null, on all questions. A tie goes to the later.
picks as (
    select
        questions.curve_id, questions.half, questions.step, avg(questions.x) as value,
        max(questions.step) over steps as last_step,
        arg_max(avg(questions.x), questions.step) over steps as last_value
    from questions
    inner join saved on questions.curve_id = saved.side_id
    group by questions.curve_id, saved.higher_is_better, questions.step, rollup (questions.half)
    window steps as (partition by questions.curve_id, questions.half)
    qualify row_number() over (
        steps
        order by round(avg(questions.x), 12) * case when saved.higher_is_better then -1 else 1 end, questions.step desc
    ) = 1
),

estimates as (
    select
        questions.curve_id,
        avg(questions.x) as value,
        var_pop(questions.x) as variance,
        cast(count(*) as integer) as n_questions,
        bool_and(saved.is_bounded) as is_rate,
        list_sort(list(distinct picks.step)) as picked_steps
    from questions
    inner join picks
        on questions.curve_id = picks.curve_id and questions.step = picks.step and questions.half != picks.half
    inner join saved on questions.curve_id = saved.side_id
    group by questions.curve_id
)

select
    saved.benchmark,
    saved.protocol,
    saved.grader,
    saved.slice,
    saved.metric,
    saved.k,
    cast(saved.n_steps as integer) as n_steps,
    picks.last_step,
    picks.last_value,
    picks.step as best_step,
    picks.value as best_seen_value,
    held_out.value as held_out_value,
    held_out.se,
    held_out.ci_low,
    held_out.ci_high,
    picks.value - held_out.value as selection_bias,
    held_out.picked_steps[1] = held_out.picked_steps[-1] as halves_agree,
    held_out.n_questions
from ({{ with_intervals('estimates') }}) as held_out
inner join saved on held_out.curve_id = saved.side_id
inner join picks on held_out.curve_id = picks.curve_id and picks.half is null
order by saved.benchmark, saved.protocol, saved.grader
