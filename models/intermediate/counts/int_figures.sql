{{ refilled_by('evaluation_id', ['int_attempts_ranked']) }}

-- One row per reported figure of a current attempt.
select
    figures.part_id * 4294967296 + row_number() over (partition by figures.part_id order by figures.rowid) as figure_id,
    attempts.evaluation_id,
    attempts.record_id,
    figures.* exclude (load_id),
    -- A stored float agrees within 1e-6 of its size; a printed one within half its last digit.
    coalesce(figures.rounding + 1e-9, greatest(1e-6 * abs(figures.value), 1e-9)) as tolerance,
    parts.slot like 'figure:%' is true as is_lone
from {{ source('raw', 'figures') }} as figures
inner join {{ ref('stg_parts') }} as parts on figures.part_id = parts.part_id
inner join {{ ref('int_attempts_ranked') }} as attempts on parts.attempt_id = attempts.attempt_id
where attempts.standing = 'current' and {{ due('attempts.evaluation_id') }}
