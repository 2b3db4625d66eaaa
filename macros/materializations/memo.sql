{#
    An incremental table for work on question rows. Its key names content that never changes (a changed
    file gets new part ids), so rows are only added for new keys and deleted for keys that are gone.

    A model opts in with `pending(parent, key)`, which selects the parent's rows that are still to do.
#}
{% macro pending(parent, key) %}
    {%- do config(materialized='memo', meta={'memo_of': parent, 'memo_key': key}) -%}
    select * from {{ ref(parent) }}
    {%- if memo_exists() %}
    where {{ key }} not in (select done.{{ key }} from {{ this }} as done)
    {%- endif %}
{% endmacro %}


{% macro memo_exists() %}
    {{ return(execute and not should_full_refresh() and load_cached_relation(this) is not none) }}
{% endmacro %}


{% materialization memo, default %}
    {% set key = config.get('meta').memo_key %}
    {% if memo_exists() %}
        {% call statement('main') %}
            delete from {{ this }}
            where {{ key }} not in (select kept.{{ key }} from {{ ref(config.get('meta').memo_of) }} as kept);
            insert into {{ this }} {{ sql }}
        {% endcall %}
    {% else %}
        {% do create_in_place('table', sql) %}
    {% endif %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
