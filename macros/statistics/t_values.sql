{# A query: Student's t at 0.975 for each distinct `df` in `rows`. A quantile is too dear to work out per row. #}
{% macro t_values(df, rows) -%}
    select dfs.df, {{ ref('t_quantile') }}(0.975, dfs.df) as t
    from (select distinct {{ df }} as df from {{ rows }}) as dfs
{%- endmacro %}
