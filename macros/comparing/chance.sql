{# A question's score by the question metric that the column `metric` names. #}
{% macro chance(metric, n, correct, k) -%}
    case
        {%- for entry in question_metrics() %}
        when {{ metric }} in ('{{ entry.name }}'{{ ", 'mean'" if entry.name == 'pass@k' }})
            then {{ question_metric(entry.name, n, correct, k) }}
        {%- endfor %}
    end
{%- endmacro %}


{# The columns metric and k, from a function's parameters of those names. At k = 1 the default is the mean. #}
{% macro asked_metric() -%}
    case
        when not coalesce(k >= 1 and k = floor(k), false) then error('k must be a whole number, at least 1')
        when metric is null then case when k = 1 then 'mean' else 'pass@k' end
        when metric in ({{ metric_names() }}) or (metric = 'mean' and k = 1) then cast(metric as varchar)
        else error('metric must be ' || concat_ws(', ', {{ metric_names() }}) || ', or mean with k = 1')
    end as metric,
    cast(k as integer) as k
{%- endmacro %}


{# Whether a side has what a question-by-question test of this metric needs. #}
{% macro is_pairable(side, metric, k) -%}
    (
        {{ side }}.has_all_seeds and {{ side }}.has_counts and {{ side }}.has_ids
        and ({{ metric }} = 'mean' or ({{ side }}.is_bounded and {{ side }}.n_samples >= {{ k }}))
    )
{%- endmacro %}


{# Whether a stored score is the one asked for. A report of pass@1 alone stands in for the mean. #}
{% macro is_asked_score(score, asked) -%}
    (
        ({{ score }}.metric = {{ asked }}.metric and coalesce({{ score }}.k, {{ asked }}.k) = {{ asked }}.k)
        or ({{ asked }}.k = 1 and {{ asked }}.metric = 'mean' and {{ score }}.metric = 'pass@k' and {{ score }}.k = 1)
    )
{%- endmacro %}
