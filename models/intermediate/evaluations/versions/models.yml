models:
  - {name: int_count_summaries, description: "One row per part that has questions."}
  - name: int_draw_keys
    description: "One row per version that has a rival, with its draw key. Versions with one key compete, and
      those with different keys add up. Each shard gets a key, and a file that lies within a larger one takes that
      one's. What has been logged again is set aside first."
  - name: int_question_sets
    description: "One row per distinct set of questions and question in it. Thousands of evaluations share a few
      sets, so whatever depends only on which questions were asked is worked out here, on one example of each."
  - name: int_rival_cells
    description: "One row per version that another may overlap, and cell of it. A cell is a question or, where all those
      versions number their samples, one sample of a question."
  - name: int_setting_suffixes
    description: "One row per configuration and set of settings that gives its name a suffix, such as
      `@reasoning_effort=high`."
  - name: int_versions
    description: "One row per version: the linked parts that together give one result for an evaluation, or for a piece
      of one."
  - name: int_versions_named
    description: "One row per version, with its full names and the evaluation that it belongs to."
  - name: int_versions_ranked
    description: "One row per version that passed its checks, with its status among those that share its draw key. The
      macro `statuses` has the rule."
