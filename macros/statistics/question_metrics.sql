{# The entries of the var `question_metrics`, each with its `name` and its `column` in int_chances. #}
{% macro question_metrics() %}
    {% set metrics = [] %}
    {% for name, entry in (var('question_metrics') if execute else {'pass@k': {}}).items() %}
        {% do metrics.append(dict(entry, name=name, column='chance_' ~ loop.index)) %}
    {% endfor %}
    {{ return(metrics) }}
{% endmacro %}


{# Their names, and these others, as the inside of a SQL list. #}
{% macro metric_names(others=[]) -%}
    '{{ (others + question_metrics() | map(attribute='name') | list) | join("', '") }}'
{%- endmacro %}


{# A question's score by the metric of this name, from the stored functions. #}
{% macro question_metric(name, n, correct, k) -%}
    {#- An entry may call either, so dbt must make both first. #}
    {%- set functions = [ref('pass_at_k'), ref('g_pass_at_k')] -%}
    ({{ var('question_metrics')[name].sql.format(n='(' ~ n ~ ')', c='(' ~ correct ~ ')', k=k) if execute else 0 }})
{%- endmacro %}
