{#
    An incremental table for work on question rows. Its key names content that never changes (a changed
    file gets new part ids), so rows are only added for new keys and deleted for keys that are gone.

    A model opts in with `pending(parent, key)`, which selects the parent's rows that are still to do. If
    it is tagged `spark` and the build uses Spark, it runs twice: Spark writes the new rows as Parquet,
    and DuckDB adds them to the table.

    With `in_batches`, DuckDB takes the parent's rows by their `batch_number`, so that a join or a grouping
    stays in memory however large the warehouse is. A key must then lie in one batch.
#}
{% macro pending(parent, key, in_batches=false) %}
    {%- do config(materialized='memo', meta={'memo_of': parent, 'memo_key': key, 'in_batches': in_batches}) -%}
    select * from {{ ref(parent) }}
    where true /* and in this batch */
    {%- if memo_exists() %}
    and {{ key }} not in (select done.{{ key }} from {{ this }} as done)
    {%- endif %}
{% endmacro %}


{% macro memo_exists() %}
    {{ return(execute and not should_full_refresh() and load_cached_relation(this) is not none) }}
{% endmacro %}


{% materialization memo, default %}
    {% set meta, exists = config.get('meta'), memo_exists() %}
    {% set key, parent = meta.memo_key, ref(meta.memo_of) %}
    {% set queries = [sql] %}
    {% if 'spark' in model.tags and spark_output() %}
        {% set files = text_literal(spark_output() ~ '/*.parquet') %}
        {% set queries = ['from (' ~ sql ~ '\n) limit 0', 'from read_parquet(' ~ files ~ ', hive_partitioning = false)'] %}
    {% elif meta.in_batches %}
        {% set undone = 'anti join ' ~ this ~ ' using (' ~ key ~ ')' if exists else '' %}
        {% set numbers = run_query('select distinct batch_number from ' ~ parent ~ ' ' ~ undone ~ ' order by all') %}
        {% set queries = [] %}
        {% for number in numbers.columns[0].values() or [0] %}
            {% do queries.append(sql | replace('/* and in this batch */', 'and batch_number = ' ~ number)) %}
        {% endfor %}
    {% endif %}
    {% call statement('main') %}
        {% if exists %}
            delete from {{ this }} where {{ key }} not in (select kept.{{ key }} from {{ parent }} as kept);
        {% endif %}
        {% for query in queries %}
            {{ 'create or replace table ' ~ this ~ ' as' if loop.first and not exists else 'insert into ' ~ this }}
            {{ query }}
            ;
        {% endfor %}
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}


{% materialization memo, adapter='spark' %}
    {% call statement('main') %}
        insert overwrite directory '{{ spark_output() }}' using parquet {{ sql }}
    {% endcall %}
    {{ return({'relations': []}) }}
{% endmaterialization %}


{# The folder in which Spark leaves this model's new rows; empty in a build without Spark. #}
{% macro spark_output() %}
    {% set exchange = env_var('EVALHOUSE_EXCHANGE', '') %}
    {{ return(exchange and exchange ~ '/new/' ~ this.name) }}
{% endmacro %}
