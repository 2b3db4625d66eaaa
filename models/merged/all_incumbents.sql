{{ config(materialized='view') }}

select evaluation_id, draw_key as slot, fingerprint, path
from (select evaluation_id, unnest(current_versions, recursive := true) from {{ ref('all_evaluations') }})

union all

select null, path as slot, cast(load_id as ubigint), path
from {{ ref('stg_loads') }}
where
    load_id not in (select parts.load_id from {{ ref('stg_parts') }} as parts)
    and path not in (
        select lost.source_file from {{ ref('rejections') }} as lost
        where lost.rule in (
            'one_verdict', 'one_trait_value', 'one_problem_version', 'icl_files_agree', 'icl_figures_agree'
        )
    )
