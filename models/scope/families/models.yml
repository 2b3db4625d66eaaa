models:
  - name: scope_all_parts
    description: "One row per part in the warehouse, with its version and that version's names."
  - name: scope_families
    description: "One row per base name of a run or configuration, with its family: all the names that results tie to
      it. `content_id` changes with the family's files, its starting models or the settings."
  - name: scope_run_names
    description: "One row per trained model. A name that is used with several seeds gets the seed added."
  - name: scope_unread_results
    description: "One row per unreadable file or folder, and checkpoint that it would have held results of."
