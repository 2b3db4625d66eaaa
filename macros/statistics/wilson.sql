{#
    Wilson's 95% interval for a mean of scores in [0, 1], with their observed variance (divisor Q) in place
    of p(1 - p). For scores of 0 or 1 it is exactly Wilson's, and it never has zero width.
#}
{% macro z() -%}
    1.959963984540054e0
{%- endmacro %}


{% macro wilson_centre(mean, n_questions) -%}
    (({{ n_questions }} * {{ mean }} + power({{ z() }}, 2) / 2) / ({{ n_questions }} + power({{ z() }}, 2)))
{%- endmacro %}


{% macro wilson_half_width(variance, n_questions) -%}
    (
        {{ z() }} * sqrt({{ n_questions }} * {{ variance }} + power({{ z() }}, 2) / 4)
        / ({{ n_questions }} + power({{ z() }}, 2))
    )
{%- endmacro %}
