select * from {{ source('raw', 'icl_chosen_rates') }}
