{# What the scope knows a run or a configuration by: its name without a suffix, which a build may add or change. #}
{% macro base_name(name) -%}
    split_part(coalesce({{ name }}, ''), '@', 1)
{%- endmacro %}


{# Whether the family of a run or a configuration has one of these statuses in the model `scope`. #}
{% macro has_status(name, statuses) -%}
    {{ base_name(name) }} in (
        select known.name from {{ ref('scope') }} as known where known.status in ('{{ statuses | join("', '") }}')
    )
{%- endmacro %}


{# Whether this run has merged the rows of a configuration. On a large table it is quicker than `has_status`. #}
{% macro is_just_merged(config) -%}
    {{ config }} in (select merged.config from {{ ref('int_versions_named') }} as merged)
{%- endmacro %}


{# Whether no family is left for a later run. What spans families is not worth working out before. #}
{% macro is_last_batch() -%}
    not exists (select 1 from {{ ref('scope') }} as known where known.status = 'waiting')
{%- endmacro %}


{#
    The pre-hook of each model that is merged by family: deletes the rows of the families that are in scope, have
    changed or are gone. `meta.family_by` is the column that names a row's run or configuration, by default `config`.
#}
{% macro delete_outdated_families() -%}
    {%- set name = config.meta_get('family_by', 'config') or 'config' %}
    {%- set is_kept = has_status('held.name', ['built', 'stale']) %}
    {%- if is_incremental() %}
        delete from {{ this }}
        using (
            select held.name as outdated_name
            from (select distinct {{ name }} as name from {{ this }}) as held
            where not {{ is_kept }}
        )
        where {{ name }} is not distinct from outdated_name
    {%- endif %}
{%- endmacro %}


{# The pre-hook of an incremental model whose key names content that never changes: deletes the keys that are gone. #}
{% macro delete_missing(key, parent) -%}
    {%- if is_incremental() %}
        delete from {{ this }} as held
        where not exists (select 1 from {{ parent }} as p where p.{{ key }} = held.{{ key }})
    {%- endif %}
{%- endmacro %}


{# Whether an incremental model has no row yet for this key. #}
{% macro is_new(key) -%}
    {%- if is_incremental() %}{{ key }} not in (select done.{{ key }} from {{ this }} as done){% else %}true{% endif -%}
{%- endmacro %}
