select cast(null as varchar) as rule where false
