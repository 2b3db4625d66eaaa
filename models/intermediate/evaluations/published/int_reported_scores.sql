with

figures as (
    select
        -- Draws of the same questions are averaged. The mean of their errors is no less than that of their mean.
        f.* replace (
            checked.metric as metric,
            checked.k as k,
            case when f.piece_id is null then f.value else avg(f.value) over draws end as value,
            case when f.piece_id is null then f.se else avg(f.se) over draws end as se
        ),
        coalesce(
            f.n_questions, case when f.slice is null then coalesce(published.n_questions, stated.n_questions) end
        ) as questions
    from {{ ref('int_figures') }} as f
    inner join {{ ref('chk_figures') }} as checked on f.figure_id = checked.subject_id
    inner join {{ ref('int_published') }} as published on f.evaluation_id = published.evaluation_id
    left join ({{ stated_benchmarks() }}) as stated on published.benchmark = stated.benchmark
    where
        checked.recomputed is null
        -- Some tools report 1 for a k above n, even with nothing correct.
        and not coalesce(checked.k > published.n_samples, false)
    window draws as (partition by f.evaluation_id, f.slice, checked.metric, checked.k, f.piece_id is null)
    qualify row_number() over (
        partition by f.evaluation_id, f.slice, checked.metric, checked.k order by f.is_lone, f.tolerance, f.name
    ) = 1
),

errors as (
    select
        *,
        case when isfinite(se) and coalesce(questions != 1, true) then se end as reported_se,
        -- A plain score in [0, 1] is taken for a rate, unless its error is more than a rate could have.
        is_rate or (
            metric in ('mean', 'score') and value between 0 and 1
            and coalesce(power(reported_se, 2) * (questions - 1) <= 1.1 * value * (1 - value), true)
        ) as is_share
    from figures
)

select
    evaluation_id,
    slice,
    metric,
    k,
    value,
    -- With no error given, a rate has at most the variance of verdicts of 0 or 1.
    case
        when questions > 1
            then coalesce(power(reported_se, 2) * (questions - 1), case when is_share then abs(value * (1 - value)) end)
    end as variance,
    questions as n_questions,
    is_share as is_rate,
    reported_se,
    'reported' as basis
from errors
