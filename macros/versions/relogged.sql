{#
    A query: one row per version from `evalhouse.log` of which a later call has logged some cell again. That call
    replaces all that the version has of the cell's question, so a run can restart with its questions dealt out anew.

        questions    those that are replaced
        is_whole     whether that is all of them. Without ids it always is.
        agrees       whether the later results are the same
        later_path   one of the later files
#}
{% macro relogged_versions(cells) -%}
    with

    logged as (
        select
            *,
            arg_max({ 'path': source_file, 'outcome': outcome }, (recorded_at, source_file))
                over (partition by draw_id, cell) as latest
        from {{ cells }}
        where is_logged
    ),

    judged as (
        select
            *,
            latest.path != source_file as is_logged_again,
            bool_or(is_logged_again) over (partition by version_id, case when has_ids then question end) as is_replaced
        from logged
    )

    select
        version_id,
        list(distinct question) filter (where is_replaced) as questions,
        bool_and(is_replaced) as is_whole,
        bool_and(is_logged_again and outcome = latest.outcome) filter (where is_replaced) as agrees,
        min(latest.path) filter (where is_logged_again) as later_path
    from judged
    group by version_id
    having bool_or(is_replaced)
{%- endmacro %}


{# A join that leaves out the rows of a part whose question has been logged again since. #}
{% macro without_replaced_questions(rows) -%}
    anti join (
        select counts_part_id, unnest(replaced_questions) as replaced_question from {{ ref('int_versions_ranked') }}
    ) as replaced on {{ rows }}.part_id = replaced.counts_part_id and {{ rows }}.question = replaced.replaced_question
{%- endmacro %}
