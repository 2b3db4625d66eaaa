select
    build_id,
    started_at,
    duration_seconds,
    n_files_read,
    n_files_removed,
    n_models_run,
    n_rejections,
    changes,
    outcome,
    evalhouse_version
from {{ ref('stg_builds') }}
order by started_at
