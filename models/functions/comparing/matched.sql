select * exclude (label)
from {{ ref('matched_pairs') }}(
    [{ 'label': lower(cast(label as varchar)), 'baseline': cast(baseline as varchar) }],
    ignoring := ignoring, benchmark := benchmark, k := k, slice := slice, metric := metric
)
