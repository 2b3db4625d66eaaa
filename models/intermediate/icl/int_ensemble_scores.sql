{{ config(materialized='incremental', pre_hook="{{ delete_missing('ensemble_id', ref('int_ensemble_members')) }}") }}

with

members as materialized (
    select * from {{ ref('int_ensemble_members') }}
    where ensemble_id is not null and {{ is_new('ensemble_id') }}
),

scores as ({{ score_probabilities('members') }})

select * from scores
