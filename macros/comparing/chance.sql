{# pass@k or pass^k, as `metric` says. All k are correct just when none of them is wrong. #}
{% macro chance(metric, n, correct, k) -%}
    abs(
        cast({{ metric }} = 'pass^k' as integer)
        - {{ ref('pass_at_k') }}({{ n }}, case
            when {{ metric }} = 'pass^k' then {{ n }} - ({{ correct }})
            else {{ correct }}
        end, {{ k }})
    )
{%- endmacro %}


{# The columns metric and k, from a function's parameters of those names. At k = 1 the default is the mean. #}
{% macro asked_metric() -%}
    case
        when not coalesce(k >= 1 and k = floor(k), false) then error('k must be a whole number, at least 1')
        when metric is null then case when k = 1 then 'mean' else 'pass@k' end
        when metric in ('pass@k', 'pass^k') or (metric = 'mean' and k = 1) then cast(metric as varchar)
        else error('metric must be pass@k, pass^k, or mean with k = 1')
    end as metric,
    cast(k as integer) as k
{%- endmacro %}


{# Whether a contender has what a question-by-question test of this metric needs. #}
{% macro is_pairable(contender, metric, k) -%}
    (
        {{ contender }}.has_all_seeds and {{ contender }}.has_counts and {{ contender }}.has_ids
        and ({{ metric }} = 'mean' or ({{ contender }}.is_bounded and {{ contender }}.n_samples >= {{ k }}))
    )
{%- endmacro %}


{# Whether a stored score is the one asked for. A report of pass@1 alone stands in for the mean. #}
{% macro is_asked_score(score, asked) -%}
    (
        ({{ score }}.metric = {{ asked }}.metric and coalesce({{ score }}.k, {{ asked }}.k) = {{ asked }}.k)
        or ({{ asked }}.k = 1 and {{ asked }}.metric = 'mean' and {{ score }}.metric = 'pass@k' and {{ score }}.k = 1)
    )
{%- endmacro %}
