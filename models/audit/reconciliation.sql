select * exclude (config) from {{ ref('all_reconciliation') }}
