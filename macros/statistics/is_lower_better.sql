{# Whether a metric that is no benchmark's score has a name such as those of losses, errors and costs. #}
{% macro is_lower_better(metric) -%}
    regexp_full_match(
        lower({{ metric }}),
        '(\w+[_ /])?(perplexity|ppl|bits_per_byte|bpb|loss|nll|[wct]er|mse|rmse|mae|brier_score|ece|error_rate'
        || '|edit_distance|cap_rate|cost|price|latency)([_ ]\W?(usd|ms|s|per_\w+)\W?)?'
    )
{%- endmacro %}
