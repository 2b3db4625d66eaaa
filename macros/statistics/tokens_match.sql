{# Whether two counts of tokens are near enough to be called the same amount of training. #}
{% macro tokens_match(a, b) -%}
    (abs({{ a }} - {{ b }}) <= {{ var('token_tolerance') }} * greatest({{ a }}, {{ b }}))
{%- endmacro %}


{# Whether two checkpoints are at the same point: by round if both count rounds, else by tokens. #}
{% macro checkpoints_match(a, b) -%}
    coalesce({{ a }}.round = {{ b }}.round, {{ tokens_match(a ~ '.tokens', b ~ '.tokens') }})
{%- endmacro %}
