{{ config(meta={'family_by': 'coalesce(config, run)'}) }}

select * from {{ ref('int_evaluation_findings') }}
{%- for kind in ['version', 'name', 'sample'] %}
union all by name
select * from {{ ref('int_' ~ kind ~ '_findings') }}
{%- endfor %}
