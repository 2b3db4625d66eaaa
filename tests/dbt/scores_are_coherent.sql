-- Every score is finite. A computed one lies within its interval, a chance within [0, 1], and as k grows
-- pass@k never falls and pass^k never rises.
with

scores as (
    select
        evaluation_id,
        metric,
        k,
        value,
        ci_low,
        ci_high,
        basis,
        value - lag(value) over (partition by evaluation_id, metric, basis order by k) as rise
    from {{ ref('scores') }}
    where {{ is_just_merged('config') }}
)

select * from scores
where
    not coalesce(isfinite(value), false)
    or (
        basis = 'computed'
        and (
            value not between ci_low - 1e-9 and ci_high + 1e-9
            or (k is not null and value not between 0 and 1 + 1e-12)
            or (metric = 'pass@k' and rise < -1e-12)
            or (metric = 'pass^k' and rise > 1e-12)
        )
    )
