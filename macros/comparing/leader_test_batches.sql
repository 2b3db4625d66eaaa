{#
    A query: the followers that benchmark_leader_tests has yet to test, with the number of their batch, from 0.
    DuckDB can run out of memory when it pairs millions of questions at once, although it should spill them to disk.
#}
{% macro untested_followers(has_tests) -%}
    select
        *,
        coalesce(sum(n_questions * cast(n_seeds as bigint)) over earlier, 0) // {{ var('batch_questions') }} as batch
    from {{ ranked_by_default() }}
    where is_follower and {{ is_last_batch() }}
    {%- if has_tests %} and pair_id not in (select done.pair_id from {{ this }} as done){% endif %}
    window earlier as (order by a_id rows unbounded preceding exclude current row)
{%- endmacro %}


{# The post-hook of that model, which tests the batches after the first. #}
{% macro add_remaining_leader_tests() -%}
    {%- set remaining = 'create or replace temp table untested as ' ~ untested_followers(true) %}
    {%- for (batch,) in (run_query(remaining ~ '; select distinct batch from untested').rows if execute else []) %}
        insert into {{ this }}
        with followers as materialized (select * from untested where batch = {{ batch }}) {{ leader_tests() }};
    {%- endfor %}
{%- endmacro %}
