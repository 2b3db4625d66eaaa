{# Aggregates over a histogram: the mean of x over questions, and its variance with divisor Q. #}
{% macro weighted_mean(x, weight) -%}
    sum({{ weight }} * {{ x }}) / sum({{ weight }})
{%- endmacro %}


{# A difference of a few units in the last place is rounding, as when every x is the same, and counts as 0. #}
{% macro weighted_variance(x, weight) -%}
    {%- set squares, squared = weighted_mean(x ~ ' * ' ~ x, weight), 'power(' ~ weighted_mean(x, weight) ~ ', 2)' -%}
    case when {{ squares }} <= {{ squared }} * (1 + 2e-15) then 0e0 else {{ squares }} - {{ squared }} end
{%- endmacro %}
