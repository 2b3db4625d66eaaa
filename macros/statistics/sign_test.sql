{# The exact two-sided p-value of so many gains against so many losses. For paired verdicts it is McNemar's. #}
{% macro sign_test(gains, losses) -%}
    case
        when {{ gains }} = {{ losses }} then 1e0
        else least(1e0, 2 * list_sum(list_transform(
            range(least({{ gains }}, {{ losses }}) + 1),
            lambda fewer: exp({{ log_choose(gains ~ ' + ' ~ losses, 'fewer') }} - ({{ gains }} + {{ losses }}) * ln(2))
        )))
    end
{%- endmacro %}
