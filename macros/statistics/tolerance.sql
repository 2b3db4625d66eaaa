{#
    How far a reported figure may lie from the recomputed one. A printed figure agrees within its `rounding`, half a
    unit of its last digit. A stored float, whose rounding is null, agrees within 1e-6 of its size.
#}
{% macro tolerance(reported, rounding) -%}
    coalesce({{ rounding }} + 1e-9, greatest(1e-6 * abs({{ reported }}), 1e-9))
{%- endmacro %}


{% macro agrees(reported, recomputed, rounding) -%}
    (abs({{ reported }} - {{ recomputed }}) <= {{ tolerance(reported, rounding) }})
{%- endmacro %}
