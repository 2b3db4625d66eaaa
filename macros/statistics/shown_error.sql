{# `column` (se, ci_low or ci_high) of a seed mean. One seed has none for its recipe, so it shows its checkpoint's. #}
{% macro shown_error(column, means, scores) -%}
    case when {{ means }}.n_seeds_expected = 1 then {{ scores }}.{{ column }} else {{ means }}.{{ column }} end
{%- endmacro %}
