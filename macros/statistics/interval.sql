{# The columns ci_low and ci_high, clipped to [0, 1] where `is_rate`. Null when the half-width is. #}
{% macro interval(centre, half_width, is_rate='true', name='ci') -%}
    case
        when {{ is_rate }} and {{ centre }} - {{ half_width }} < 1e-15 then 0e0
        else {{ centre }} - {{ half_width }}
    end as {{ name }}_low,
    case
        when {{ is_rate }} and {{ centre }} + {{ half_width }} > 1 - 1e-15 then 1e0
        else {{ centre }} + {{ half_width }}
    end as {{ name }}_high
{%- endmacro %}
