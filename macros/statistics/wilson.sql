{% macro z() -%}
    1.959963984540054e0
{%- endmacro %}


{#
    One end, '-' or '+', of Wilson's 95% interval for a mean of `size` scores in [0, 1]. With their observed `variance`
    (divisor `size`) in place of p(1 - p), it is still exactly Wilson's for scores of 0 or 1.
#}
{% macro wilson_limit(end, mean, size, variance=none) -%}
    {%- set variance = variance or 'abs(' ~ mean ~ ' * (1 - ' ~ mean ~ '))' -%}
    (
        (
            {{ size }} * {{ mean }} + power({{ z() }}, 2) / 2
            {{ end }} {{ z() }} * sqrt({{ size }} * {{ variance }} + power({{ z() }}, 2) / 4)
        ) / ({{ size }} + power({{ z() }}, 2))
    )
{%- endmacro %}
