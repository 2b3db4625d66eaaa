{#
    A query: one row per configuration and folder, where sources in several folders give it a name such as `results`
    and nothing more. The suffix is what differs between the folders. One that holds only copies is no other experiment.
#}
{% macro origin_suffixes(parts) -%}
    with

    named_files as (
        select distinct p.config, p.named_within, p.step, files.digest
        from {{ parts }} as p
        inner join {{ ref('stg_files') }} as files on p.load_id = files.load_id
        where p.named_within is not null and p.is_naming
    ),

    origins as (
        select
            config as clash_id,
            list(distinct named_within) as folders
        from (select *, count(*) over (partition by config, step, digest) = 1 as is_own from named_files)
        group by config
        having count(distinct named_within) filter (where is_own) > 1
    )

    select
        clash_id as config,
        folder as named_within,
        '@' || qualifier as suffix
    from ({{ differing_parts('origins') }})
{%- endmacro %}
