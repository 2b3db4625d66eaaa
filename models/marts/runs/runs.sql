{{ config(contract={'enforced': false}) }}

{%- set labels_query %}
    select
        label,
        case when label in ('run', 'config', 'seed', 'planned_steps', 'last_step', 'status') then 'label_' else '' end
        || label as name,
        bool_and(regexp_full_match(value, '0|-?[1-9][0-9]{0,17}')) as is_whole
    from {{ ref('run_labels') }}
    group by label
    qualify row_number() over (partition by name order by label) = 1
    order by count(*) desc, label
    limit 200
{%- endset %}
{%- set labels = run_query(labels_query).rows if execute else [] %}

select
    runs.run,
    runs.config,
    runs.seed,
    runs.planned_steps,
    runs.last_step,
    runs.status
    {%- for label, name, is_whole in labels %},
    cast(
        max(labels.value) filter (where labels.label = {{ text_literal(label) }})
        as {{ 'bigint' if is_whole else 'varchar' }}
    ) as "{{ name | replace('"', '""') }}"
    {%- endfor %}
from {{ ref('all_runs') }} as runs
left join {{ ref('run_labels') }} as labels on runs.run = labels.run
group by all
order by runs.run
