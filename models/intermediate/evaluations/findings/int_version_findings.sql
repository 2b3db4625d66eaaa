{% set if_logged_twice = 'That is right after a restart. If these are more samples, number them in a column `sample`, '
    ~ 'or list the run under pool_reruns.' %}

with

ranked as (select * from {{ ref('int_versions_ranked') }} where is_shared),

means as (
    select published.evaluation_id, estimates.value
    from {{ ref('int_estimates') }} as estimates
    inner join {{ ref('int_published') }} as published on estimates.evaluation_id = published.evaluation_id
    where estimates.metric = 'mean'
),

-- One that was run again in several files gives way to them all.
displaced as (
    select ranked.* replace (coalesce(ranked.rival_value, means.value) as rival_value)
    from ranked
    left join means on ranked.evaluation_id = means.evaluation_id
    where ranked.status in ('superseded', 'close')
)

select
    case status when 'close' then 'close_rerun' else 'superseded' end as rule,
    evaluation_id,
    {{ identity('displaced') }},
    source_file,
    {{ why_it_gives_way('displaced') }} as message,
    case
        when is_logged then '{{ if_logged_twice }}'
        else 'To count both as draws of one model, list the run under pool_reruns.'
    end as remedy
from displaced

union all by name

select
    'logged_again' as rule,
    evaluation_id,
    {{ identity('ranked') }},
    source_file,
    format(
        'Questions that were logged again with other results, which replace these: {:,}, such as {}. See {}.',
        len(replaced_questions), list_min(replaced_questions), amended_by
    ) as message,
    '{{ if_logged_twice }}' as remedy
from ranked
where status = 'current' and amended_by is not null

union all by name

select
    'shards_added' as rule,
    evaluation_id,
    {{ identity('ranked') }},
    min(source_file) as source_file,
    format(
        '{} files with different questions or samples are added up, though their paths name no shards: '
        || 'from {} ({}) to {} ({}).',
        count(distinct source_file),
        arg_min(source_file, (value, source_file)), round(min(value), 6),
        arg_max(source_file, (value, source_file)), round(max(value), 6)
    ) as message,
    'If they are different experiments, build each with its own --set run=NAME or --set benchmark=NAME.' as remedy
from ranked
where is_piece and contains(draw_key, 'shard:')
group by all
having
    count(shard) < count(*) and count(total_questions) < count(*) and count(distinct source_file) > 1
    and not bool_and(is_logged)

union all by name

select
    'draw_without_samples' as rule,
    evaluation_id,
    {{ identity('ranked') }},
    source_file,
    concat('This draw', ' (' || round(value, 6) || ')', ' has figures alone, so only those with samples are counted.')
        as message,
    'Add its samples.' as remedy
from ranked
where is_piece and has_any_counts and counts_part_id is null
