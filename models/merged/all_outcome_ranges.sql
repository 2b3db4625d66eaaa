{{ config(materialized='replaced_table') }}

select distinct n, least_correct, n_outcomes from {{ ref('all_histograms') }}
