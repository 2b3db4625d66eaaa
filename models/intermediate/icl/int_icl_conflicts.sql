select
    source_file,
    section || '/' || cell as location,
    {{ icl_run('scores') }},
    seed,
    'icl_files_agree' as rule,
    {{ both_values('scores') }},
    'Forget one of the files.' as remedy
from (select *, acc as value from {{ ref('int_icl_scores') }} where status = 'conflicting') as scores

union all

select
    source_file,
    location,
    {{ icl_run('figures') }},
    seed,
    'icl_reported_figure_agrees',
    round(recomputed, 6) || ', as the cells give',
    reported || ', as the table reports',
    'The recomputed value is published. Write the table again, or forget it.'
from {{ ref('icl_reconciliation') }} as figures
where not agrees and kind not in ('cell', 'ensemble')
