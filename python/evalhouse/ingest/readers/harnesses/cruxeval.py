"""CRUXEval's scored generations, with its pass@1 and pass@5 in percent."""

import re

from evalhouse.ingest.readers.harnesses.naming import split_temperature
from evalhouse.ingest.readers.harnesses.reported import report_pass_at_k
from evalhouse.ingest.readers.harnesses.samples import Samples, verdict
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile


def is_results(file: SourceFile) -> bool:
    return file.kind == "json" and "raw_scored_generations" in file.keys


def read_results(file: SourceFile, load: Load) -> None:
    document = file.document
    samples = Samples()
    for question, verdicts in document["raw_scored_generations"].items():
        answers = (document.get("raw_generations") or {}).get(question) or ()
        # A malformed generation may get no verdict, and then the two lists no longer line up.
        is_aligned = len(answers) == len(verdicts)
        for index, passed in enumerate(verdicts):
            samples.add(question, verdict(passed), index, answer=answers[index] if is_aligned else None)
    stem, said = split_temperature(file.stem)
    mode = re.search(r"(?:^|[-_])(input|output)$", stem)
    load.identifier.go_by(file.path.parent, stem[: mode.start()] if mode else stem)
    part = load.identifier.identify(said | {"benchmark": f"cruxeval-{mode[1]}" if mode else "cruxeval"})
    report_pass_at_k(load, samples.land(load, **part), document, scale=100)
