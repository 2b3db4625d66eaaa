models:
  - name: scope
    description: "One row per base name, with its family's status: built, in_scope (this run builds it), waiting (it has
      changed, and a later run builds it) or stale (a fact of its benchmarks has changed). With EVALHOUSE_ALL_FAMILIES
      set, none counts as built."
  - {name: scope_parts, description: "One row per part of the families in scope, with its file and its version."}
