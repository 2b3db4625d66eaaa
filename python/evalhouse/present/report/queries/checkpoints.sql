select run, benchmark, protocol, grader, slice, step, n_questions, value, ci_low, ci_high
from (
    select *, 'all questions' as slice from marts.scores
    union all by name
    select * from marts.slice_scores where not contains(slice, '=')
)
where metric = 'mean' and step is not null and list_has_any([run, config], {runs})
    and evaluation_id not in (select evaluation_id from marts.evaluations where is_partial)
qualify count(*) over (partition by run, benchmark, protocol, grader, slice) > 1
order by slice, step
