with

board as materialized (
    select * from {{ ref('benchmark_boards') }} as known
    where
        known.benchmark = {{ unaliased('cast(benchmark as varchar)') }}
        and (protocol is null or coalesce(known.protocol, 'unknown') = protocol)
    qualify row_number() over (order by known.place) = 1
),

models as materialized (
    select c.side_id, c.side_id as comparison_id, true as is_a, 'mean' as metric, 1 as k, null::varchar as slice
    from {{ ref('all_sides') }} as c
    semi join board on {{ same('c', 'board', ['benchmark', 'protocol', 'grader']) }}
    where c.is_config and c.is_last and c.is_complete and c.has_usual_questions and c.has_counts and c.has_ids
),

scored as (
    select
        cell.question,
        avg(cell.x) as x,
        (sum(avg(cell.x)) over model - avg(cell.x)) / nullif(count(*) over model - 1, 0) as on_others
    from ({{ side_cells('models') }}) as cell
    group by cell.side_id, cell.question
    window model as (partition by cell.side_id)
),

questions as materialized (
    select
        scored.question,
        cast(count(*) as integer) as n_models,
        avg(scored.x) as mean,
        max(scored.x) - min(scored.x) > 1e-12 as tells_models_apart,
        case
            when tells_models_apart and n_models > 2 and max(scored.on_others) - min(scored.on_others) > 1e-12
                then greatest(-1, least(1, corr(scored.x, scored.on_others)))
        end as discrimination
    from scored
    group by scored.question
)

select
    q.question,
    q.n_models,
    q.mean,
    q.discrimination,
    coalesce(
        q.n_models >= {{ var('min_quality_models') }}
        and q.discrimination < -quantiles.t / sqrt(power(quantiles.t, 2) + quantiles.df),
        false
    ) as is_suspect,
    q.tells_models_apart,
    nullif(concat_ws(
        ' ',
        case when not q.tells_models_apart then 'It tells no models apart.' end,
        case when is_suspect then 'Weaker models do better on it.' end,
        case
            when q.n_models < {{ var('min_quality_models') }}
                then 'With fewer than {{ var("min_quality_models") }} models, no question is flagged.'
        end
    ), '') as note
from questions as q
left join ({{ t_values('questions.n_models - 2', 'questions') }}) as quantiles on q.n_models - 2 = quantiles.df
order by q.discrimination, q.question
