{{ config(materialized='view') }}

{{ public_scores(ref('all_slice_estimates'), ref('all_evaluations'), is_sliced=true) }}
