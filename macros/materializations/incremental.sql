{#
    dbt's own `incremental`, but for one short cut: a model of ours that only appends is one `insert`. dbt would stage the
    rows, describe both tables and write every comment again, in case the model has changed. When one of ours changes, a
    build starts from an empty warehouse.
#}
{% materialization incremental, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if model.fqn[1] == 'user' or config.get('unique_key') or not is_incremental() %}
        {{ return(dbt.materialization_incremental_duckdb()) }}
    {% endif %}
    {% set relation = this.incorporate(type='table') %}
    {% set rows = sql %}
    {{ run_hooks(pre_hooks) }}
    {% if config.get('contract').enforced %}
        {% call statement('stage') %}create or replace temp table new_rows as {{ sql }}{% endcall %}
        {% set rows = 'from new_rows' %}
        {% do get_assert_columns_equivalent(rows) %}
    {% endif %}
    {% call statement('main') %}
        insert into {{ relation }} by name (
            {{ rows }}
        )
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
