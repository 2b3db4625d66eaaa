{# The values that the nltower contract lists for one rule, as a subquery. #}
{% macro contract_values(rule, type) -%}
    (select cast(c.value as {{ type }}) from {{ ref('nltower_contract') }} as c where c.rule = '{{ rule }}')
{%- endmacro %}
