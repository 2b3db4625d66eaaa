{% set rates %}
    scores.acc, scores.acc_mean, scores.p_correct, scores.pred_in_input,
    scores.acc_decoupled, scores.pred_is_other_query_byte, scores.acc_within_4
{% endset %}
with

scores as (
    select
        cells.cell_id,
        cells.n_trials,
        checkpoints.source_file,
        cells.section || '/' || cells.cell as location,
        {{ icl_run('checkpoints') }},
        scores.seed,
        scores.acc,
        scores.p_correct,
        least(cells.chance, {{ rates }}) as lowest,
        greatest(cells.chance, {{ rates }}) as highest,
        scores.cell_id is not null and scores.seed is null as is_ensemble,
        case
            when scores.acc between 0 and 1 and cells.n_trials > 0
                then abs(scores.acc - round(scores.acc * cells.n_trials) / cells.n_trials)
        end as grid_error
    from {{ ref('stg_icl_cells') }} as cells
    inner join {{ ref('chk_icl_checkpoints') }} as checkpoints on cells.checkpoint_id = checkpoints.checkpoint_id
    left join {{ ref('stg_icl_scores') }} as scores on cells.cell_id = scores.cell_id
)

select
    cell_id as subject_id,
    source_file,
    location,
    run,
    n_trials,
    case
        when coalesce(n_trials, 0) < 1 then 'no trials'
        when count(seed) = 0 then 'no seed'
        when count(acc) < count(*) then 'a blank acc'
        when isnan(max(highest)) then 'NaN'
        when count(distinct seed) < count(seed) then 'a seed twice'
    end as lacks,
    if(min(lowest) < 0, min(lowest), max(highest)) as worst_rate,
    max(grid_error) as grid_error,
    max_by(acc, scores.grid_error) as off_grid_acc,
    if(bool_or(is_ensemble), count(seed), null) as n_ensembled,
    max(p_correct) filter (where is_ensemble) as ensemble_p_correct,
    avg(p_correct) filter (where not is_ensemble) as seed_mean_p_correct,
    abs(ensemble_p_correct - seed_mean_p_correct) as p_correct_error
from scores
group by cell_id, source_file, location, run, n_trials
