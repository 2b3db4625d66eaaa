models:
  - {name: int_evaluation_findings, description: "One row per doubt about a published evaluation."}
  - {name: int_name_findings, description: "One row per choice or doubt about names, seeds and exclusions."}
  - name: int_sample_findings
    description: "One row per published evaluation and kind of marked sample, with its mean both with and without them."
  - {name: int_version_findings, description: "One row per choice that was made between versions, or to add files up."}
