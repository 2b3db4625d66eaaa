{# A query: one row per suite of evalhouse.yml and benchmark in it. #}
{% macro suite_members() -%}
    select
        suites.key as suite,
        list_unique(suites.value) as n_benchmarks,
        unnest(list_distinct(suites.value)) as benchmark
    from (select unnest(map_entries({{ setting('suites', 'map(varchar, varchar[])') }}), recursive := true)) as suites
{%- endmacro %}
