{#
    A query: the followers that benchmark_leader_differences has yet to pair, with the number of their batch, from 0.
    DuckDB can run out of memory when it pairs millions of questions at once, although it should spill them to disk.
#}
{% macro unpaired_followers(has_rows) -%}
    select
        *,
        coalesce(sum(n_questions * cast(n_seeds as bigint)) over earlier, 0) // {{ var('batch_questions') }} as batch
    from {{ ranked_by_default() }}
    where is_follower and can_pair and {{ is_last_batch() }}
    {%- if has_rows %} and comparison_id not in (select done.comparison_id from {{ this }} as done){% endif %}
    window earlier as (order by a_id rows unbounded preceding exclude current row)
{%- endmacro %}


{# The post-hook of that model, which pairs the batches after the first. #}
{% macro pair_remaining_followers() -%}
    {%- set remaining = 'create or replace temp table unpaired as ' ~ unpaired_followers(true) %}
    {%- for (batch,) in (run_query(remaining ~ '; select distinct batch from unpaired').rows if execute else []) %}
        insert into {{ this }}
        with followers as materialized (select * from unpaired where batch = {{ batch }})
        select * from {{ paired('followers') }};
    {%- endfor %}
{%- endmacro %}
