{{ config(
    materialized='incremental',
    unique_key='name',
    post_hook="{{ delete_missing('name', ref('scope_families')) }}"
) }}

with recursive

names as materialized (
    select
        families.*,
        {%- if is_incremental() and not env_var('EVALHOUSE_ALL_FAMILIES', '') %}
        case
            when earlier.content_id is distinct from families.content_id then 'waiting'
            when earlier.status = 'in_scope' then 'built'
            else earlier.status
        end as status
    from {{ ref('scope_families') }} as families
    left join {{ this }} as earlier on families.name = earlier.name
        {%- else %}
        'waiting' as status
    from {{ ref('scope_families') }} as families
        {%- endif %}
),

chosen (family) as (
    (
        select family from names
        where name = family and status != 'built'
        qualify sum(n_parts) over (order by status = 'stale', family) - n_parts < {{ var('batch_parts') }}
    )

    union

    -- A configuration's step 0 is its starting model, so that is built with it.
    select unnest(names.start_families)
    from chosen
    inner join names on chosen.family = names.name
)

select
    name,
    family,
    content_id,
    case when family in (select chosen.family from chosen) then 'in_scope' else status end as status
from names
