{# Calls of stored functions. A unit test can override a macro, but can only give rows for a ref. #}
{% macro t_p_value(t, df) -%}
    {{ ref('t_p_value') }}({{ t }}, {{ df }})
{%- endmacro %}


{% macro is_significant(p) -%}
    {{ ref('is_significant') }}({{ p }})
{%- endmacro %}


{% macro ranked_by_default() -%}
    {{ ref('ranked_sides') }}(1, null, null)
{%- endmacro %}


{# These columns of a relation's distinct rows, as one list. A stored function can't take a relation. #}
{% macro as_list(rows, columns) -%}
    (
        select list(distinct {
            {%- for name in columns %} '{{ name }}': passed.{{ name }}{{ ',' if not loop.last }}{% endfor %} })
        from {{ rows }} as passed
    )
{%- endmacro %}


{% macro tested(comparisons, cluster='null') -%}
    {{ ref('test_comparisons') }}({{ as_list(comparisons, ['a_id', 'b_id', 'metric', 'k', 'slice']) }}, {{ cluster }})
{%- endmacro %}


{% macro paired(comparisons, cluster='null') -%}
    {{ ref('pair_questions') }}(
        {{ as_list(comparisons, ['comparison_id', 'a_id', 'b_id', 'metric', 'k', 'slice']) }}, {{ cluster }}
    )
{%- endmacro %}


{% macro averaged(parts, checkpoints=none) -%}
    {{ ref('averaged_sides') }}(
        {{ as_list(parts, ['column_id', 'benchmark', 'board_id', 'weight', 'metric', 'k']) }},
        {% if checkpoints -%}
        coalesce({{ as_list(checkpoints, ['name', 'step']) }}, [])
        {%- else -%}
        null::struct(name varchar, step bigint)[]
        {%- endif %}
    )
{%- endmacro %}


{% macro estimated(requests) -%}
    {{ ref('estimate_sides') }}(
        {{ as_list(requests, ['estimate_id', 'pool_id', 'side_id', 'weight', 'metric', 'k', 'slice']) }}
    )
{%- endmacro %}
