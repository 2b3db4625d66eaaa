{#
    A table in which a build replaces only the rows of the keys that have changed.

    A model opts in with `refilled_by(key, parents)`. Its rows for a key must be settled by those parents' rows
    for the same key, and it filters on `due(column)`. A table beside it keeps a hash of each key's parent rows.
#}
{% macro refilled_by(key, parents) %}
    {%- do config(materialized='refilled', meta={'refill_key': key, 'refill_parents': parents}) -%}
    {%- for parent in parents %}{% do ref(parent) %}{% endfor -%}
{% endmacro %}


{% macro due(column) -%}
    {{ column }} is not null /* or only the keys that are due */
{%- endmacro %}


{% materialization refilled, default %}
    {% set meta, hashes = config.get('meta'), 'intermediate.' ~ this.name ~ '_hashes' %}
    {% set key, most_keys = meta.refill_key, 1000 %}
    {% call statement('hash') %}
        create or replace temp table new_hashes as
        select key, hash(sum(row_hash)) as rows_hash from (
            {% for parent in meta.refill_parents %}
                {{ 'union all' if not loop.first }}
                select {{ key }} as key, hash(*columns(lambda name: name != 'batch_number')) as row_hash
                from {{ ref(parent) }}
            {% endfor %}
        )
        group by key
    {% endcall %}
    {% set keys = none %}
    {% if memo_exists() %}
        {% set changed = run_query(
            'select cast(key as varchar) as key from ' ~ hashes ~ ' as old full join new_hashes as new using (key)'
            ~ ' where old.rows_hash is distinct from new.rows_hash limit ' ~ (most_keys + 1)
        ) %}
        {% set keys = changed.columns[0].values() if changed.rows | length <= most_keys else none %}
    {% endif %}
    {% if keys is none %}
        {% do create_in_place('table', sql) %}
    {% else %}
        {# As constants, which DuckDB pushes through joins and windows down to the scans. #}
        {% set listed %}in ({% for value in keys %}{{ text_literal(value) }}, {% endfor %}null){% endset %}
        {% call statement('main') %}
            delete from {{ this }} where {{ key }} {{ listed }};
            insert into {{ this }} {{ sql | replace(due('') | trim, listed) }}
        {% endcall %}
    {% endif %}
    {% call statement('keep') %}
        create or replace table {{ hashes }} as from new_hashes;
        drop table new_hashes
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
