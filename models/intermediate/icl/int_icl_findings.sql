with

headline as (
    select * from {{ ref('int_icl_points') }} where kind = 'headline'
),

displaced as (
    select
        source_file, section || '/' || cell as location, seed, acc as value,
        status, rival_path, rival_value, rival_merit
    from {{ ref('int_icl_scores') }}
    union all
    select source_file, location, seed, value, status, rival_path, rival_value, rival_merit
    from {{ ref('chk_icl_figures') }}
),

names as (
    select 'arm' as field, arm as name from {{ ref('chk_icl_checkpoints') }}
    union
    select 'size', size from {{ ref('chk_icl_checkpoints') }}
    union
    select 'suite', suite from headline
    union
    select 'task', task from {{ ref('int_icl_points') }}
    union
    select 'cell', section || '/' || cell from {{ ref('int_ensemble_results') }}
)

select
    case status when 'close' then 'close_rerun' else 'icl_superseded' end as rule,
    source_file,
    concat(
        count(*), ' scores of ', source_file, ' give way, such as that of ',
        min_by(concat(location, '. ', {{ why_it_gives_way('displaced') }}), (value = rival_value, location, seed))
    ) as message,
    'If this file is the right one, forget the other.' as remedy
from displaced
where status in ('superseded', 'close')
group by status, source_file, rival_path

union all by name

select
    'icl_no_targets' as rule,
    source_file,
    concat(count(distinct section || '/' || cell), ' cells of ', source_file, ' have no targets to score.')
        as message,
    'Put a table with the columns section, cell, trial, position and target beside it.' as remedy
from {{ ref('int_ensemble_results') }}
where status = 'waiting'
group by source_file

union all by name

select
    'icl_probabilities_differ' as rule,
    source_file,
    concat(
        count(*), ' accuracies of ', source_file, ' differ from those of its probabilities, by up to ',
        round(max(abs(reported - recomputed)), 6), '.'
    ) as message,
    'Rounding can turn a near tie. See audit.icl_reconciliation.' as remedy
from {{ ref('icl_reconciliation') }}
where not agrees and kind in ('cell', 'ensemble')
group by source_file

union all by name

select
    'icl_incomplete_headline' as rule,
    concat(
        'The ', suite, ' headline of ', arm, '/', size, ' at ', tokens, ' tokens lacks a task for ',
        string_agg(seed, ', ' order by seed), ', and is left out for ', if(count(*) = 1, 'it.', 'them.')
    ) as message,
    'Evaluate the missing cells, or replace the seed icl_task_cells if your suite has other tasks.' as remedy
from headline
where value is null
group by arm, size, tokens, suite

union all by name

select
    'icl_similar_names' as rule,
    concat('The ', field, 's "', string_agg(name, '" and "' order by name), '" are kept apart.') as message,
    'If they are one, spell it the same in every file.' as remedy
from names
where name is not null
group by field, regexp_replace(lower(nfc_normalize(name)), '[\s.]+($|/)', '\1', 'g')
having count(*) > 1

union all by name

select distinct
    'icl_unknown_size' as rule,
    concat('The size ', size, ' has no count of parameters, and is left out of slopes.') as message,
    'Replace the seed icl_sizes with one that lists it.' as remedy
from {{ ref('icl_gaps') }}
where n_params is null

union all by name

select distinct
    'icl_rate_not_best' as rule,
    concat('For ', size, ', lr.json chose ', chosen_lr, ', but ', best_lr, ' did best in the sweep.') as message,
    'See marts.icl_lr_sweep.' as remedy
from {{ ref('icl_lr_sweep') }}
where chosen_lr != best_lr

union all by name

select
    'icl_loss_not_finite' as rule,
    source_file,
    concat(count(*), ' validations in ', source_file, ' hold no usable loss, and are null.') as message,
    'The run may have diverged.' as remedy
from {{ ref('int_icl_losses') }}
where val_bpb is null
group by source_file
