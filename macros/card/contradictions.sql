{#
    A query: the subjects of `rows` (subject_id, load_id, the keys, value) that give way to another file with another
    value for some keys, each with its row of `standings`. `score` is what a subject's mean is of, if it has one.
#}
{% macro contradictions(rows, keys, score='null::double') -%}
    with

    cells as materialized (
        select subject_id, load_id, hash({{ keys | join(', ') }}) as contest, hash(value) as fingerprint, {{ score }} as x
        from {{ rows }}
        where value is not null
    ),

    disputed as (
        select contest from cells
        group by contest
        having min(fingerprint) != max(fingerprint) and min(load_id) != max(load_id)
    ),

    involved as (
        select *, count(*) over (partition by subject_id) as size from cells
        where subject_id in (select c.subject_id from cells as c where c.contest in (select * from disputed))
    ),

    subjects as (
        select
            subject_id,
            avg(x) as value,
            {{ standard_error('var_pop(x)', 'count(x)') }} as se,
            bool_or(is_largest) as is_complete
        from (select *, size = max(size) over (partition by contest) as is_largest from involved)
        group by subject_id
    ),

    versions as (
        select
            cells.contest,
            cells.subject_id as version_id,
            loads.path,
            cells.fingerprint,
            subjects.is_complete,
            loads.recorded_at,
            null::integer as n_samples,
            subjects.value,
            subjects.se,
            0 as preference,
            {{ incumbency('loads.path', 'cells.load_id') }}
        from cells
        inner join subjects on cells.subject_id = subjects.subject_id
        inner join {{ source('raw', 'loads') }} as loads on cells.load_id = loads.load_id
        where cells.contest in (select * from disputed)
    )

    select
        version_id as subject_id,
        standing,
        case when standing != 'conflicting' then {{ why_it_gives_way('judged') }} end as why_left_out,
        {{ both_values('judged') }},
        case when standing = 'conflicting' then observed end as contradiction
    from ({{ standings('versions') }}) as judged
    where standing not in ('current', 'duplicate')
    qualify row_number() over (partition by version_id order by standing != 'conflicting', standing, rival_path) = 1
{%- endmacro %}


{# A query: the findings of a check's subjects that gave way to another file. #}
{% macro gave_way(frame) -%}
    select
        case checked.standing when 'close' then 'close_rerun' else 'superseded' end as rule,
        concat(concat_ws(', ', loads.path, {{ location_of('checked.subject_id') }}), ': ', checked.why_left_out) as message,
        'If this one is right, forget the other.' as remedy
    from {{ frame }} as checked
    inner join {{ source('raw', 'loads') }} as loads on {{ load_of('checked.subject_id') }} = loads.load_id
    where checked.why_left_out is not null
{%- endmacro %}
