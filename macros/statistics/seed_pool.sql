{#
    Seed variance pooled over the configurations of a sweep. In each macro, `row` is one configuration's seed mean, with
    value, is_rate, n_seeds, seed_variance and seed_noise.
#}

{# Seeds of a rate near 0 or 1 have less room to vary, so variances are pooled in this unit. #}
{% macro pool_unit(row) -%}
    {%- set rate = 'least(greatest(' ~ row ~ '.value, 0.02e0), 0.98e0)' -%}
    case when {{ row }}.is_rate then {{ rate }} * (1 - {{ rate }}) else 1e0 end
{%- endmacro %}


{# An aggregate, or with `over` a window: the pool of the rows for which `gives` is true. Null if they are too few. #}
{% macro seed_pool(row, gives, over='') -%}
    {%- set of_givers = 'filter (where ' ~ gives ~ ') ' ~ over %}
    {%- set df = 'sum(' ~ row ~ '.n_seeds - 1) ' ~ of_givers -%}
    case when count(*) {{ of_givers }} >= {{ var('min_pool_configs') }} then {
        {%- for moment in ['seed_variance', 'seed_noise'] %}
        '{{ moment }}': sum(({{ row }}.n_seeds - 1) * {{ row }}.{{ moment }} / {{ pool_unit(row) }}) {{ of_givers }}
        / {{ df }},
        {%- endfor %}
        'df': cast({{ df }} as integer)
    } end
{%- endmacro %}


{# The row's seed_variance or seed_noise, drawn towards the pool's, which counts as a few more seeds. #}
{% macro pooled_moment(moment, row, pool) -%}
    (
        (
            {{ var('pool_weight') }} * {{ pool_unit(row) }} * {{ pool }}.{{ moment }}
            + ({{ row }}.n_seeds - 1) * coalesce({{ row }}.{{ moment }}, 0)
        ) / ({{ var('pool_weight') }} + {{ row }}.n_seeds - 1)
    )
{%- endmacro %}


{% macro pooled_share(row, pool) -%}
    {{ seeds_share(
        pooled_moment('seed_variance', row, pool), pooled_moment('seed_noise', row, pool), row ~ '.n_seeds'
    ) }}
{%- endmacro %}


{% macro pooled_df(n_seeds, pool) -%}
    case when {{ pool }}.df is not null then least({{ pool }}.df, {{ var('pool_weight') }} + {{ n_seeds }} - 1) end
{%- endmacro %}
