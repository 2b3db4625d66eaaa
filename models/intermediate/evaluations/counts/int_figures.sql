select
    versions.evaluation_id,
    versions.record_id,
    figures.* exclude (load_id),
    {{ tolerance('figures.value', 'figures.rounding') }} as tolerance,
    parts.draw_key like 'figure:%' is true as is_lone,
    case when versions.is_piece then versions.version_id end as piece_id,
    case when versions.is_piece and versions.has_any_counts then versions.value end as piece_mean
from {{ ref('stg_figures') }} as figures
inner join {{ ref('scope_parts') }} as parts on figures.part_id = parts.part_id
inner join {{ ref('int_versions_ranked') }} as versions on parts.version_id = versions.version_id
where
    versions.status = 'current'
    -- Of a piece's figures, its mean can be checked against its own rows. The rest say nothing of the whole.
    and (
        not versions.is_piece
        or not versions.has_any_counts
        or (
            versions.counts_part_id is not null and figures.metric = 'mean' and figures.slice is null
            and not (figures.is_tentative and contains(versions.draw_key, 'shard:'))
        )
    )
