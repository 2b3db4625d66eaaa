{# One top-level key of evalhouse.yml, as a value of the given type. #}
{% macro setting(key, type) -%}
    (select cast(s.value as {{ type }}) from {{ ref('stg_settings') }} as s where s.key = '{{ key }}')
{%- endmacro %}


{# A query: the key and value of each entry of a setting that is a mapping. #}
{% macro setting_entries(key, value_type) -%}
    select unnest(map_entries({{ setting(key, 'map(varchar, ' ~ value_type ~ ')') }}), recursive := true)
{%- endmacro %}


{# The rows of a setting that lists selectors, with `extra` columns beside the selector's own. #}
{% macro selectors(key, extra='') -%}
    select
        unnest(
            {{ setting(key, 'struct(run varchar, config varchar, benchmark varchar, step bigint' ~ extra ~ ')[]') }},
            recursive := true
        )
{%- endmacro %}


{# Whether a row of `selectors` picks a version. A name fits with or without what was added to it. #}
{% macro selects(selector, row) -%}
    {%- set names = {'run': ['run', 'bare_run', 'given_run'], 'config': ['config', 'bare_config']} %}
    {%- for field, columns in names.items() %}
    ({{ selector }}.{{ field }} is null or {{ matches_any_name(row, columns, selector ~ '.' ~ field) }}) and
    {%- endfor %}
    ({{ selector }}.benchmark is null or {{ name_matches(row ~ '.benchmark', selector ~ '.benchmark') }}) and
    ({{ selector }}.step is null or {{ selector }}.step = {{ row }}.step)
{%- endmacro %}


{# The first of the columns is the full name. A pattern that has one suffix also fits it with further ones. #}
{% macro matches_any_name(row, columns, pattern) -%}
    (
        {%- for column in columns %}
        {{ name_matches(row ~ '.' ~ column, pattern) }} or
        {%- endfor %}
        (contains({{ pattern }}, '@') and {{ name_matches(row ~ '.' ~ columns[0], pattern ~ " || '@*'") }})
    )
{%- endmacro %}


{# Only * and ? are wildcards: names often hold brackets. #}
{% macro name_matches(name, pattern) -%}
    {{ name }} glob replace(replace({{ pattern }}, '\', '\\'), '[', '\[')
{%- endmacro %}
