select * from {{ source('raw', 'ensemble_probs') }}
