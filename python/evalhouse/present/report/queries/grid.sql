with configs as (
    select
        config,
        min(value) filter (label = 'init') as init,
        min(value) filter (label = 'm') as m,
        string_agg(label || '=' || value, ', ' order by label) filter (label not in ('init', 'm')) as others
    from merged.config_labels
    where label not in ('group', 'note', 'parent', 'base', 'credit', 'simulated')
    group by config
    having init is not null and m is not null
)

select
    b.benchmark, b.protocol, b.grader,
    -- Configurations whose labels all agree can't share a cell.
    if(count(*) over (partition by b.benchmark, b.protocol, b.grader, others, init, m) > 1, config, others) as family,
    config, init, m, b.step, b.n_seeds, b.value, b.ci_low, b.ci_high, b.note,
    b.step < max(b.step) over (partition by b.benchmark, b.protocol, b.grader, others) as is_earlier
from marts.leaderboard as b
join configs using (config)
order by b.rank, config
