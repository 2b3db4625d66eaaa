with

rejections as (
    select * from {{ ref('all_rejections') }}
    {%- for model in [
        'gx_icl_checkpoints', 'gx_icl_cells', 'gx_icl_figures', 'gx_ensemble_cells', 'int_icl_conflicts',
        'gx_judge', 'gx_traits', 'gx_pool',
    ] %}
    union all by name
    select * from {{ ref(model) }}
    {%- endfor %}
    union all by name
    select * rename (path as source_file) from {{ ref('stg_unreadable_files') }}
    union all by name
    select * rename (subject_id as source_file) from {{ ref('stg_model_failures') }}
)

select
    source_file,
    location,
    {{ identity('rejections') }},
    rule,
    expected,
    observed,
    concat(
        concat_ws(', ', source_file, location),
        ' (' || nullif(concat_ws(', ', run, 'step ' || step, benchmark), '') || ')',
        ': ', rule, ': expected ', expected, ', found ', observed, '. ', remedy
    ) as message,
    remedy
from rejections
order by source_file, length(location), location, rule, observed
