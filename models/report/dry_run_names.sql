{{ config(materialized='replaced_table', tags=['dry_run']) }}

select distinct parts.load_id, {{ identity('named') }}
from {{ ref('scope_parts') }} as parts
inner join {{ ref('int_versions_named') }} as named on parts.version_id = named.version_id
