sources:
  - name: raw
    tables:
      - name: ensemble_blocks
      - name: ensemble_cell_failures
      - name: ensemble_probs
      - name: ensemble_target_sets
      - name: ensemble_targets
      - name: icl_cell_failures
      - name: icl_cells
      - name: icl_checkpoint_failures
      - name: icl_checkpoints
      - name: icl_chosen_rates
      - name: icl_figure_failures
      - name: icl_figures
      - name: icl_losses
      - name: icl_scores
      - name: icl_trainings
