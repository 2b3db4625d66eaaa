"""In-context learning: the results tree of icl-selfplay-vs-text, and per-seed probabilities."""

from evalhouse.ingest.readers.format import Format
from evalhouse.ingest.readers.icl import probabilities, results, training

FORMATS: tuple[Format, ...] = (
    Format("icl-results", results.is_results, results.read_results),
    Format("icl-probs", probabilities.is_parquet, probabilities.read_parquet),
    Format("icl-probs-npz", probabilities.is_npz, probabilities.read_npz),
    Format("icl-training-log", training.is_log, training.read_log),
    Format("icl-training-run", training.is_run, training.read_run),
    Format("icl-chosen-rates", training.is_rates, training.read_rates),
)
