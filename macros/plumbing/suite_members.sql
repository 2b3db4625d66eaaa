{# A query: one row per suite of evalhouse.yml and benchmark in it. #}
{% macro suite_members() -%}
    select
        suites.key as suite,
        list_unique(suites.value) as n_benchmarks,
        unnest(list_distinct(suites.value)) as benchmark
    from ({{ setting_entries('suites', 'varchar[]') }}) as suites
{%- endmacro %}
