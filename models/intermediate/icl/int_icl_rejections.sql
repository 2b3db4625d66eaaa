with

checkpoints as (
    select * from {{ ref('chk_icl_checkpoints') }}
),

rejections as (
    select checkpoints.source_file, checkpoints.location, checkpoints.arm, checkpoints.size, failed.*
    from {{ source('raw', 'icl_checkpoint_failures') }} as failed
    inner join checkpoints on failed.subject_id = checkpoints.subject_id

    union all by name

    select
        checkpoints.source_file, checkpoints.arm, checkpoints.size, failed.*,
        cells.section || '/' || cells.cell as location
    from {{ source('raw', 'icl_cell_failures') }} as failed
    inner join {{ source('raw', 'icl_cells') }} as cells on cast(failed.subject_id as bigint) = cells.cell_id
    inner join checkpoints on cells.checkpoint_id = checkpoints.checkpoint_id

    union all by name

    select figures.source_file, figures.location, figures.arm, figures.size, figures.seed, failed.*
    from {{ source('raw', 'icl_figure_failures') }} as failed
    inner join {{ ref('chk_icl_figures') }} as figures on failed.subject_id = figures.subject_id

    union all by name

    select
        results.arm, results.size, failed.*,
        min(results.source_file) as source_file,
        concat(results.section, '/', results.cell, ' at ', results.tokens, ' tokens') as location
    from {{ source('raw', 'ensemble_cell_failures') }} as failed
    inner join {{ ref('int_ensemble_results') }} as results on cast(failed.subject_id as ubigint) = results.ensemble_id
    group by all

    union all by name

    select
        source_file, arm, size, seed,
        section || '/' || cell as location,
        'icl_files_agree' as rule,
        {{ both_values('scores') }},
        'Forget one of the files.' as remedy
    from (select *, acc as value from {{ ref('int_icl_scores') }} where standing = 'conflicting') as scores

    union all by name

    select
        source_file, location, arm, size, seed,
        'icl_reported_figure_agrees' as rule,
        round(recomputed, 6) || ', as the cells give' as expected,
        reported || ', as the table reports' as observed,
        'The recomputed value is published. Write the table again, or forget it.' as remedy
    from {{ ref('icl_reconciliation') }}
    where not agrees and kind not in ('cell', 'ensemble')
)

select
    source_file,
    location,
    nullif(concat_ws('/', arm, size), '') as run,
    seed,
    rule,
    expected,
    observed,
    remedy
from rejections
