{#
    A table that is replaced in place. dbt's own `table` builds under another name and swaps, to protect readers, at
    three times the cost. Nobody reads a build until it is published.

    With the Spark engine, a model tagged `spark` is run by dbt-spark, and its rows come back as Parquet.
#}
{% materialization replaced_table, default, supported_languages=['sql', 'python'] %}
    {% set relation = this.incorporate(type='table') %}
    {{ run_hooks(pre_hooks) }}
    {% if model.language == 'python' %}
        {% do run_query('drop table if exists ' ~ relation) %}
        {% call statement('main', language='python') -%}
            {{ py_write_table(false, relation, compiled_code) }}
        {%- endcall %}
    {% else %}
        {% call statement('main') %}
            {% if 'spark' in model.tags and spark_output() %}
                select udf_run_on_spark('{{ model.unique_id }}');
                create or replace table {{ relation }} as from ({{ sql }}) limit 0;
                insert into {{ relation }}
                from read_parquet({{ text_literal(spark_output() ~ '/*.parquet') }}, hive_partitioning = false)
            {% else %}
                create or replace table {{ relation }} as {{ sql }}
            {% endif %}
        {% endcall %}
        {% if config.get('contract').enforced %}
            {# On the table, as the model's query would be planned a second time. A failure rolls the table back. #}
            {% do get_assert_columns_equivalent('from ' ~ relation) %}
        {% endif %}
    {% endif %}
    {% do persist_docs(relation, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% materialization replaced_table, adapter='spark' %}
    {% call statement('main') %}
        insert overwrite directory '{{ spark_output() }}' using parquet {{ sql }}
    {% endcall %}
    {{ return({'relations': []}) }}
{% endmaterialization %}


{# The folder in which Spark leaves this model's rows; empty in a build without Spark. #}
{% macro spark_output() %}
    {% set exchange = env_var('EVALHOUSE_EXCHANGE', '') %}
    {{ return(exchange and exchange ~ '/new/' ~ this.name) }}
{% endmacro %}
