{%- set share = section_setting('pool', 'never_solved_share', 'double') -%}

with

prompts as (
    select *, status in ('band', 'off_band', 'never_solved', 'always_solved') as is_usable
    from {{ ref('pool_prompts') }}
),

counted as (
    select
        run,
        source,
        grouping(source) = 1 as is_total,
        count(*)::integer as n_problems,
        {%- for status in ['band', 'never_solved', 'always_solved', 'off_band', 'duplicate', 'contaminated'] %}
        count_if(status = '{{ status }}')::integer as n_{{ status }},
        {%- endfor %}
        count_if(status in ('unlabelled', 'unknown_problem'))::integer as n_unmatched,
        avg(pass_rate) filter (where is_usable) as mean_pass_rate,
        avg(zero_variance_chance) filter (where is_usable) as zero_variance_share,
        sum(weight * zero_variance_chance) / nullif(sum(weight), 0) as in_band,
        avg(zero_variance_chance) filter (where status = 'never_solved') as in_never_solved
    from prompts
    group by run, rollup (source)
)

select
    * exclude (in_band, in_never_solved),
    in_band + {{ share }} * coalesce(in_never_solved - in_band, 0) as scheduled_zero_variance_share
from counted
order by run, is_total desc, source
