models:
  - {name: int_slice_estimates, description: "One row per evaluation, slice, metric and k."}
  - name: int_slicings
    description: "One row per evaluation that has slices: by its questions' labels, or `heads`, the first so many
      questions."
