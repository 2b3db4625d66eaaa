select
    benchmark, protocol, grader, config, step, n_seeds, k, value, ci_low, ci_high, note,
    min(step) over board < max(step) over board as steps_differ
from marts.latest_scores
where metric = 'pass@k' and value is not null
window board as (partition by benchmark, protocol, grader)
qualify count(*) over (partition by config, benchmark, protocol, grader) > 1
order by
    not has_usual_questions,
    arg_min(if(higher_is_better, -value, value), k) over (partition by config, benchmark, protocol, grader),
    config,
    k
