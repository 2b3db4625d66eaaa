{# A query: one row per entry of `benchmarks` in evalhouse.yml. #}
{% macro stated_benchmarks() -%}
    {%- set entry %}struct(
        protocol varchar, grader varchar, n_questions integer, higher_is_better boolean, label varchar,
        aliases varchar[]
    ){% endset -%}
    select stated_entries.key as benchmark, stated_entries.* exclude (key)
    from ({{ setting_entries('benchmarks', entry) }}) as stated_entries
{%- endmacro %}


{# The name of the benchmark that `name` is an alias of, or else `name`. #}
{% macro unaliased(name) -%}
    coalesce(
        (
            select map(list(aliased.alias), list(aliased.benchmark))
            from (
                select stated.benchmark, unnest(stated.aliases) as alias from ({{ stated_benchmarks() }}) as stated
            ) as aliased
        )[{{ name }}],
        {{ name }}
    )
{%- endmacro %}
