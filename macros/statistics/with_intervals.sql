{#
    A query: the rows of `estimates` (value, variance, n_questions, is_rate) with se, ci_low and ci_high.
    Rates get Wilson's interval. Other scores get Student's, unless `rates_only` says that there are none.
#}
{% macro with_intervals(estimates, rates_only=false) -%}
    select
        spread.* exclude (centre, half_width),
        {{ interval('spread.centre', 'spread.half_width', 'spread.is_rate') }}
    from (
        select
            e.*,
            {{ standard_error('e.variance', 'e.n_questions') }} as se,
            case when e.is_rate then {{ wilson_centre('e.value', 'e.n_questions') }} else e.value end as centre,
            case
                when e.is_rate then {{ wilson_half_width('e.variance', 'e.n_questions') }}
                {%- if not rates_only %}
                else t.t * {{ standard_error('e.variance', 'e.n_questions') }}
                {%- endif %}
            end as half_width
        from {{ estimates }} as e
        {%- if not rates_only %}
        left join ({{ t_values('n_questions - 1', estimates | string ~ ' where not is_rate') }}) as t
            on e.n_questions - 1 = t.df
        {%- endif %}
    ) as spread
{%- endmacro %}
