models:
  - {name: chk_judge, description: "One row per file, pair of runs and judge, as Great Expectations checks it."}
  - {name: chk_pool, description: "One row per file of problems or of pass rates, as Great Expectations checks it."}
  - {name: chk_traits, description: "One row per file and trait, as Great Expectations checks it."}
  - name: gx_judge
    description: "Great Expectations, applied to chk_judge. One row per rule that a file's verdicts broke."
  - name: gx_pool
    description: "Great Expectations, applied to chk_pool. One row per rule that a file of the pool broke."
  - name: gx_traits
    description: "Great Expectations, applied to chk_traits. One row per rule that a file's trait broke."
