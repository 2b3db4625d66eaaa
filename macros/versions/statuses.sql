{#
    A query: the one rule for files that hold the same result. Each row of `candidates` gets a status among those
    with its result_key.

        current      it is published
        duplicate    it equals the one that is
        superseded   another is complete where it is not, is later, or has more samples
        close        it has no date, and is within a standard error of the one that stands
        conflicting  nothing decides, so what was published stays and this one is rejected

    `candidates` has result_key, candidate_id, path, fingerprint, is_complete, recorded_at, n_samples, value, se,
    was_published, is_from_published_file, and `preference`, whose least value picks among equal candidates. The rival
    is the one that stands or, where none does, one that differs.
#}
{% macro statuses(candidates) -%}
    with

    placed as (
        select
            *,
            rank() over (
                partition by result_key
                order by
                    is_complete desc,
                    case when are_dated then recorded_at end desc,
                    case when are_counted then n_samples end desc
            ) = 1 as is_finalist
        from (
            select
                *,
                bool_and(recorded_at is not null) over peers as are_dated,
                bool_and(n_samples is not null) over peers as are_counted
            from {{ candidates }}
            window peers as (partition by result_key, is_complete)
        )
    ),

    finalists as materialized (
        select
            *,
            first_value({ 'fingerprint': fingerprint, 'value': value, 'se': se }) over (
                partition by result_key order by path, candidate_id
            ) as foremost,
            rank() over (partition by result_key order by was_published desc, is_from_published_file desc) = 1
                as is_incumbent
        from placed
        where is_finalist
    ),

    choices as (
        select
            result_key,
            case
                when bool_and(fingerprint = foremost.fingerprint or {{ is_close('finalists', 'foremost') }})
                    then min(foremost.fingerprint)
                when count(distinct fingerprint) filter (where is_incumbent) = 1
                    then min(fingerprint) filter (where is_incumbent)
            end as fingerprint
        from finalists
        group by result_key
    ),

    leaders as (
        select
            finalists.result_key,
            choices.fingerprint is not null as has_winner,
            arg_min(finalists, (
                finalists.fingerprint is distinct from coalesce(choices.fingerprint, finalists.foremost.fingerprint),
                finalists.preference, finalists.path, finalists.candidate_id
            )) as leader,
            arg_min(finalists, (
                finalists.fingerprint = finalists.foremost.fingerprint, finalists.path, finalists.candidate_id
            )) as challenger
        from finalists
        inner join choices on finalists.result_key = choices.result_key
        group by finalists.result_key, choices.fingerprint
    ),

    paired as (
        select
            placed.*,
            leaders.has_winner,
            case
                when leaders.has_winner or placed.fingerprint != leaders.leader.fingerprint then leaders.leader
                else leaders.challenger
            end as rival
        from placed
        inner join leaders on placed.result_key = leaders.result_key
    )

    select
        result_key,
        candidate_id,
        case
            when has_winner and candidate_id = rival.candidate_id then 'current'
            when has_winner and fingerprint = rival.fingerprint then 'duplicate'
            when not is_finalist or (has_winner and recorded_at < rival.recorded_at) then 'superseded'
            when has_winner and {{ is_close('paired', 'rival') }} then 'close'
            else 'conflicting'
        end as status,
        value,
        rival.path as rival_path,
        rival.value as rival_value,
        case
            when rival.is_complete > is_complete then 'complete'
            when rival.recorded_at > recorded_at then 'later'
            else 'larger'
        end as rival_merit
    from paired
{%- endmacro %}


{% macro is_close(one, other) -%}
    coalesce(abs({{ one }}.value - {{ other }}.value) <= greatest({{ one }}.se, {{ other }}.se) + 1e-12, false)
{%- endmacro %}


{# Why a row of `statuses` that is superseded or close is not the one published. #}
{% macro why_it_gives_way(row) -%}
    concat(
        'This version', ' (' || round({{ row }}.value, 6) || ')',
        case {{ row }}.status
            when 'close' then ' has no date, and is within a standard error of the one'
            else ' is superseded by the ' || {{ row }}.rival_merit || ' one'
        end,
        ' (' || round({{ row }}.rival_value, 6) || ')', ' in ', {{ row }}.rival_path,
        case {{ row }}.status when 'close' then ', which stands.' else '.' end
    )
{%- endmacro %}


{# The columns expected and observed of the rejection of a row of `statuses` that is conflicting. #}
{% macro both_values(row, wants_a_date='true') -%}
    concat('the results', ' (' || round({{ row }}.rival_value, 6) || ')', ' that ', {{ row }}.rival_path, ' gives')
        as expected,
    concat(
        'others', ' (' || round({{ row }}.value, 6) || ')', ' here',
        case when {{ wants_a_date }} then ', and no date to choose by' end
    ) as observed
{%- endmacro %}


{# The columns of `statuses` that say what was published, for a file of another kind than evaluations. #}
{% macro incumbency(path, load_id) -%}
    {{ load_id }} in (
        select held.fingerprint from {{ ref('stg_incumbents') }} as held where held.evaluation_id is null
    ) as was_published,
    {{ path }} in (
        select held.path from {{ ref('stg_incumbents') }} as held where held.evaluation_id is null
    ) as is_from_published_file
{%- endmacro %}
