select
    benchmark, protocol, grader, label, label_b as baseline, a as config, b as against,
    concat(
        a,
        if(count(*) over (partition by benchmark, protocol, grader, label, a) > 1, ' - ' || b, ''),
        if(step_a != step_b, format(' (step {} v {})', step_a, step_b), '')
    ) as pair,
    step_a, step_b, value_a as value, diff, ci_low, ci_high, p_value, p_holm,
    if(is_significant(p_holm), 'Clear', 'Could be noise') as verdict
from matched_pairs([
    {matches}
])
where p_holm is not null
order by step_a is distinct from step_b, diff desc, a, b
