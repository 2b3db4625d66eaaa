{{ gave_way(ref('chk_traits')) }}
