select
    list_transform(
        [regexp_extract(lower(name), {{ size_pattern() }}, ['before', 'number', 'unit', 'decimals', 'after'])],
        lambda found: case
            -- In llama_3_8b the size could be 8 or 3.8 billion.
            when regexp_matches(lower(name), '[-_][0-9]_' || found.number || found.unit) then null
            else try_cast(found.number || coalesce('.' || nullif(found.decimals, ''), '') as double)
                * case when found.unit = 'b' then 1e9 else 1e6 end
        end
    )[1] as size
