{{ refilled_by('evaluation_id', ['int_attempts_ranked']) }}

-- One row per reported figure of a current attempt.
select
    figures.part_id * 4294967296 + row_number() over (partition by figures.part_id order by figures.rowid) as figure_id,
    attempts.evaluation_id,
    attempts.record_id,
    figures.* exclude (load_id),
    -- A stored float agrees within 1e-6 of its size; a printed one within half its last digit.
    coalesce(figures.rounding + 1e-9, greatest(1e-6 * abs(figures.value), 1e-9)) as tolerance,
    parts.slot like 'figure:%' is true as is_lone,
    case when attempts.is_piece then attempts.attempt_id end as piece_id,
    case when attempts.is_piece and attempts.has_any_counts then attempts.value end as piece_mean
from {{ source('raw', 'figures') }} as figures
inner join {{ ref('stg_parts') }} as parts on figures.part_id = parts.part_id
inner join {{ ref('int_attempts_ranked') }} as attempts on parts.attempt_id = attempts.attempt_id
where
    attempts.standing = 'current'
    and {{ due('attempts.evaluation_id') }}
    -- Of a piece's figures, its mean can be checked against its own rows. The rest say nothing of the whole.
    and (
        not attempts.is_piece
        or not attempts.has_any_counts
        or (
            attempts.counts_part_id is not null and figures.metric = 'mean' and figures.slice is null
            and not (figures.is_tentative and contains(attempts.slot, 'shard:'))
        )
    )
