{{ config(severity='warn') }}

-- While this warns, a build runs the selector `evaluations` again.
-- depends_on: {{ ref('all_facts_used') }}
select name from {{ ref('scope') }}
where status in ('waiting', 'stale')
