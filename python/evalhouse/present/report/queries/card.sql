with cards as (
    {cards}
),

rivals as (
    select *, parent as against, parent_diff as diff, parent_ci_low as low, parent_ci_high as high, parent_p_holm as p_holm
    from cards
    union all
    select *, base, base_diff, base_ci_low, base_ci_high, base_p_holm
    from cards
    where base is distinct from parent
)

select
    run, against,
    concat_ws(
        ' ', benchmark, slice, protocol, if(count(distinct grader) over measure > 1, grader, null),
        nullif(if(k is null, metric, rtrim(metric, 'k') || k), 'mean')
    ) as measure,
    value, diff, low as ci_low, high as ci_high, p_holm, higher_is_better, note,
    case is_significant(p_holm) when true then 'Clear' when false then 'Could be noise' else 'Not tested' end as verdict
from rivals
where is_named and diff is not null and metric in ('mean', 'pass@k') and value between 0 and 1
window measure as (partition by run, benchmark, protocol)
order by
    count(p_holm) filter (basis = 'computed') over (partition by run) = 0, count(p_holm) over (partition by run) = 0,
    run, against != parent, measure_place
