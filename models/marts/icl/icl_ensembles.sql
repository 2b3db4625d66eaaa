with

scores as (
    select * from {{ ref('int_icl_scores') }}
    where offer_id in (select joint.offer_id from {{ ref('int_icl_scores') }} as joint where joint.seed is null)
),

-- An ensemble stands beside the seeds that went into it, and falls if any of them does.
ensembles as (
    select
        scores.cell_key,
        scores.arm,
        scores.size,
        scores.tokens,
        scores.section,
        scores.cell,
        {{ ensemble_figures('scores') }},
        scores.basis,
        min(scores.source_file) as source_file
    from scores
    group by
        scores.offer_id, scores.cell_key, scores.arm, scores.size, scores.tokens, scores.section, scores.cell,
        scores.basis
    having bool_and(scores.status in ('current', 'repeated'))
)

select * exclude (cell_key)
from ensembles
-- Probabilities for some of the seeds must not displace the reported ensemble of them all.
qualify row_number() over (partition by cell_key order by n_seeds desc, basis = 'computed' desc, source_file) = 1
