select
    path,
    format,
    case when is_missing then 'missing' else status end as status,
    case
        when is_missing then 'No longer there, or in no source. Its rows are kept until it is forgotten.' else detail
    end as detail,
    source,
    load_id is not null as has_rows,
    revision
from {{ ref('stg_files') }}
order by path
