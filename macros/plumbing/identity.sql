{# The columns that identify an evaluation, from the relation called `row`. #}
{% macro identity(row) -%}
    {%- for name in ['run', 'config', 'seed', 'step', 'benchmark', 'protocol', 'grader'] -%}
        {{ row }}.{{ name }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# Whether two rows agree on these columns, where unknown equals unknown. #}
{% macro same(a, b, names) -%}
    {%- for name in names -%}
        {{ a }}.{{ name }} is not distinct from {{ b }}.{{ name }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# An id that depends on these values alone. It has 52 bits, so that a spreadsheet or a browser keeps it exact. #}
{% macro stable_id(values) -%}
    cast('0x' || left(md5(cast(json_array({{ values }}) as varchar)), 13) as bigint)
{%- endmacro %}


{# The column `run` of an in-context-learning result in audit.rejections. #}
{% macro icl_run(row) -%}
    nullif(concat_ws('/', {{ row }}.arm, {{ row }}.size), '') as run
{%- endmacro %}
