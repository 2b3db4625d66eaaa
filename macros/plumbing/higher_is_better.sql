{# Whether a higher score is better on the benchmark and grader of `row`. #}
{% macro higher_is_better(row) -%}
    not exists (
        select 1 from {{ ref('benchmark_directions') }} as lower where {{ same('lower', row, ['benchmark', 'grader']) }}
    )
{%- endmacro %}
