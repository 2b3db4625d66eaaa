{#
    A query: the mean and each question metric of each group of `keys` in a histogram, as metric, k, value,
    variance (over questions, divisor Q), n_questions and is_rate. `histogram` has the keys, n, correct,
    partial_score, n_questions, is_bounded and the list ks.
#}
{% macro estimates(histogram, keys) -%}
    select
        {{ keys }},
        'mean' as metric,
        cast(null as integer) as k,
        {{ weighted_mean(question_score('h'), 'h.n_questions') }} as value,
        {{ weighted_variance(question_score('h'), 'h.n_questions') }} as variance,
        cast(sum(h.n_questions) as integer) as n_questions,
        bool_and(h.is_bounded) as is_rate
    from {{ histogram }} as h
    group by {{ keys }}

    union all

    select
        {{ keys }},
        metric,
        k,
        {%- for moment in ['value', 'variance'] %}
        case metric
            {%- for entry in question_metrics() %}
            when '{{ entry.name }}' then {{ entry.column }}_{{ moment }}
            {%- endfor %}
        end as {{ moment }},
        {%- endfor %}
        n_questions,
        true as is_rate
    from (
        select
            {{ keys }},
            h.k,
            {%- for chance in question_metrics() | map(attribute='column') %}
            {{ weighted_mean('chances.' ~ chance, 'h.n_questions') }} as {{ chance }}_value,
            {{ weighted_variance('chances.' ~ chance, 'h.n_questions') }} as {{ chance }}_variance,
            {%- endfor %}
            cast(sum(h.n_questions) as integer) as n_questions
        from (
            select {{ keys }}, {{ outcome_key('counts') }} as outcome, n_questions, {{ each_item('ks') }} as k
            from {{ histogram }} as counts
        ) as h
        inner join {{ ref('int_chances') }} as chances on h.outcome = {{ outcome_key('chances') }} and h.k = chances.k
        group by {{ keys }}, h.k
    ) as by_k
    cross join (
        values {% for entry in question_metrics() %}('{{ entry.name }}'){{ ', ' if not loop.last }}{% endfor %}
    ) as metrics (metric)
{%- endmacro %}
