{# The columns ci_low and ci_high, clipped to [0, 1] where `is_rate`. #}
{% macro limits(low, high, is_rate='true', name='ci') -%}
    case when {{ is_rate }} and {{ low }} < 1e-15 then 0e0 else {{ low }} end as {{ name }}_low,
    case when {{ is_rate }} and {{ high }} > 1 - 1e-15 then 1e0 else {{ high }} end as {{ name }}_high
{%- endmacro %}


{# The same around a centre. Null when the half-width is. #}
{% macro interval(centre, half_width, is_rate='true') -%}
    {{ limits(centre ~ ' - ' ~ half_width, centre ~ ' + ' ~ half_width, is_rate) }}
{%- endmacro %}
