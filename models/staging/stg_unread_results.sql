select * replace ({{ unaliased('benchmark') }} as benchmark) from {{ source('raw', 'unread_results') }}
