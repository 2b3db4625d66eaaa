{{ config(materialized='replaced_table') }}

with

scores as (
    select * from {{ ref('int_icl_scores') }}
    where
        status in ('current', 'repeated')
        and cell_key in (
            select probed.cell_key from {{ ref('int_icl_scores') }} as probed where probed.basis = 'computed'
        )
),

-- An ensemble is comparable only with one of the same seeds.
named as (
    select
        *,
        coalesce(hash(seed), 0) + if(seed is null, sum(hash(seed)) over (partition by offer_id), 0) as seeds_key
    from scores
),

figures as (
    select
        points.kind, points.arm, points.size, points.tokens, points.suite, points.task, points.m, points.seed,
        points.reported, points.recomputed, points.agrees,
        printed.source_file, printed.location
    from {{ ref('int_icl_points') }} as points
    inner join {{ ref('chk_icl_figures') }} as printed on points.figure_id = printed.subject_id
    where points.agrees is not null

    union all by name

    select
        'valbpb' as kind,
        arm, size, tokens, seed, reported, agrees,
        val_bpb as recomputed,
        reported_file as source_file,
        reported_at as location
    from {{ ref('int_icl_losses') }}
    where agrees is not null

    union all by name

    select
        if(said.seed is null, 'ensemble', 'cell') as kind,
        said.arm, said.size, said.tokens, said.seed, said.source_file,
        said.acc as reported,
        scored.acc as recomputed,
        {{ agrees('said.acc', 'scored.acc', '1e-5') }} as agrees,
        said.section || '/' || said.cell as location
    from named as said
    inner join named as scored on said.cell_key = scored.cell_key and said.seeds_key = scored.seeds_key
    where said.basis = 'reported' and scored.basis = 'computed'
)

select kind, arm, size, tokens, suite, task, m, seed, reported, recomputed, agrees, source_file, location
from figures
