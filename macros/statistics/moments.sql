{# Aggregates over a histogram: the mean of x over questions, and its variance with divisor Q. #}
{% macro weighted_mean(x, weight) -%}
    sum({{ weight }} * {{ x }}) / sum({{ weight }})
{%- endmacro %}


{% macro weighted_variance(x, weight) -%}
    {{ variance_from(weighted_mean(x ~ ' * ' ~ x, weight), weighted_mean(x, weight)) }}
{%- endmacro %}


{# A difference of a few units in the last place is rounding, as when every x is the same, and counts as 0. #}
{% macro variance_from(mean_square, mean) -%}
    {%- set squared = 'power(' ~ mean ~ ', 2)' -%}
    case when {{ mean_square }} <= {{ squared }} * (1 + 2e-15) then 0e0 else {{ mean_square }} - {{ squared }} end
{%- endmacro %}
