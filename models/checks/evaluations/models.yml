models:
  - name: chk_figures
    description: "One row per reported figure, as Great Expectations checks it. A null does not apply."
  - name: chk_versions
    description: "One row per version, as Great Expectations checks it. A null bound or requirement does not apply."
  - name: gx_figures
    description: "Great Expectations, applied to chk_figures. One row per rule that a reported figure broke."
  - name: gx_versions
    description: "Great Expectations, applied to chk_versions. One row per rule that a version broke."
