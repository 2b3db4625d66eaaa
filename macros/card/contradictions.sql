{#
    A query: the subjects of `rows` (subject_id, load_id, the keys, value) that give way to another file with another
    value for some keys, each with its row of `statuses`. `score` is what a subject's mean is of, if it has one.
#}
{% macro contradictions(rows, keys, score='null::double') -%}
    with

    cells as materialized (
        select
            subject_id, load_id, {{ score }} as x,
            hash({{ keys | join(', ') }}) as result_key, hash(value) as fingerprint
        from {{ rows }}
        where value is not null
    ),

    disputed as (
        select result_key from cells
        group by result_key
        having min(fingerprint) != max(fingerprint) and min(load_id) != max(load_id)
    ),

    involved as (
        select *, count(*) over (partition by subject_id) as size from cells
        where subject_id in (select c.subject_id from cells as c where c.result_key in (select * from disputed))
    ),

    subjects as (
        select
            subject_id,
            avg(x) as value,
            {{ standard_error('var_pop(x)', 'count(x)') }} as se,
            bool_or(is_largest) as is_complete
        from (select *, size = max(size) over (partition by result_key) as is_largest from involved)
        group by subject_id
    ),

    candidates as (
        select
            cells.result_key,
            cells.subject_id as candidate_id,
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
        inner join {{ ref('stg_loads') }} as loads on cells.load_id = loads.load_id
        where cells.result_key in (select * from disputed)
    )

    select
        candidate_id as subject_id,
        status,
        case when status != 'conflicting' then {{ why_it_gives_way('judged') }} end as why_left_out,
        {{ both_values('judged') }},
        case when status = 'conflicting' then observed end as contradiction
    from ({{ statuses('candidates') }}) as judged
    where status not in ('current', 'duplicate')
    qualify row_number() over (partition by candidate_id order by status != 'conflicting', status, rival_path) = 1
{%- endmacro %}


{# A query: the findings of a check's subjects that gave way to another file. #}
{% macro gave_way(frame) -%}
    select
        case checked.status when 'close' then 'close_rerun' else 'superseded' end as rule,
        concat(concat_ws(', ', checked.source_file, checked.location), ': ', checked.why_left_out) as message,
        'If this one is right, forget the other.' as remedy
    from {{ frame }} as checked
    where checked.why_left_out is not null
{%- endmacro %}
