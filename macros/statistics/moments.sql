{# Aggregates over a histogram: the mean of x over questions, and its variance with divisor Q. #}
{% macro weighted_mean(x, weight) -%}
    sum({{ weight }} * {{ x }}) / sum({{ weight }})
{%- endmacro %}


{% macro weighted_variance(x, weight) -%}
    case
        when min({{ x }}) = max({{ x }}) then 0e0
        else greatest({{ weighted_mean(x ~ ' * ' ~ x, weight) }} - power({{ weighted_mean(x, weight) }}, 2), 0e0)
    end
{%- endmacro %}
