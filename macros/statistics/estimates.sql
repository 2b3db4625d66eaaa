{#
    A query: the mean, pass@k and pass^k of each group of `keys` in a histogram, as metric, k, value,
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
        unnest(['pass@k', 'pass^k']) as metric,
        k,
        unnest(means) as value,
        unnest(variances) as variance,
        n_questions,
        true as is_rate
    from (
        select
            {{ keys }},
            h.k,
            [
                {{ weighted_mean('chances.pass_at_k', 'h.n_questions') }},
                {{ weighted_mean('chances.pass_all_k', 'h.n_questions') }}
            ] as means,
            [
                {{ weighted_variance('chances.pass_at_k', 'h.n_questions') }},
                {{ weighted_variance('chances.pass_all_k', 'h.n_questions') }}
            ] as variances,
            cast(sum(h.n_questions) as integer) as n_questions
        from (select {{ keys }}, n, correct, n_questions, unnest(ks) as k from {{ histogram }}) as h
        inner join {{ ref('int_chances') }} as chances
            on h.n = chances.n and h.correct = chances.correct and h.k = chances.k
        group by {{ keys }}, h.k
    )
{%- endmacro %}
