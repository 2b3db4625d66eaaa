-- One row per seed of an ensemble, and one for the ensemble. The only model that reads probabilities.
with

members as materialized (
    select * from ({{ pending('int_ensemble_members', 'ensemble_id') }}) where ensemble_id is not null
),

scores as ({{ score_probabilities('members') }})

select * from scores
