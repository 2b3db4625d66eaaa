select * rename (slot as draw_key) from {{ source('raw', 'incumbents') }}
