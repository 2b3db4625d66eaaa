"""Runs suites through Great Expectations, records what failed, and writes the Data Docs."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from evalhouse.errors import EvalhouseError
from evalhouse.pipeline.checks.great_expectations import gx, new_context
from evalhouse.pipeline.checks.rules import Rule, Suite
from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection


class Checker:
    def __init__(self) -> None:
        self._context = new_context()
        self._frames = self._context.data_sources.add_pandas("warehouse")
        self._run = gx.RunIdentifier(run_name="build")

    def check(self, db: Connection, suite: Suite) -> bool:
        """Refill the suite's table of failures. Returns whether its content changed."""
        columns = dict.fromkeys(["subject_id", *(c for rule in suite.rules for c in rule.check.columns)])
        frame = db.sql(f"select {', '.join(columns)} from checks.{suite.frame}").df()
        db.execute(f"create or replace temp table failures as from raw.{suite.failures} limit 0")
        if len(frame):
            for rule, rows in self._failing_rows(suite, frame):
                db.register("failing", pa.table({"subject_id": frame["subject_id"].iloc[rows].to_numpy()}))
                db.execute(f"""
                    insert into failures
                    select f.subject_id, {literal(rule.name)}, {rule.expected},
                        coalesce(cast({rule.observed} as varchar), 'a blank'), {literal(rule.remedy)}
                    from (from checks.{suite.frame} semi join failing using (subject_id)) as f
                """)
        before, after = f"from raw.{suite.failures}", "from failures"
        if not db.sql(f"({before} except {after}) union all ({after} except {before}) limit 1").fetchall():
            return False
        db.execute(f"delete {before}; insert into raw.{suite.failures} {after}")
        return True

    def _failing_rows(self, suite: Suite, frame: Any) -> list[tuple[Rule, list[int]]]:
        rules = {rule.name: rule for rule in suite.rules}
        expectations = gx.ExpectationSuite(
            name=suite.frame,
            expectations=[
                getattr(gx.expectations, rule.check.kind)(**rule.check.arguments, meta={"rule": name}, notes=name)
                for name, rule in rules.items()
            ],
        )
        self._context.suites.add(expectations)
        batches = self._frames.add_dataframe_asset(suite.frame).add_batch_definition_whole_dataframe("all")
        validation = gx.ValidationDefinition(name=suite.frame, data=batches, suite=expectations)
        outcome = self._context.validation_definitions.add(validation).run(
            batch_parameters={"dataframe": frame},
            # The other formats list only the first few failing rows.
            result_format={"result_format": "COMPLETE", "return_unexpected_index_query": False},
            run_id=self._run,
        )
        failing = []
        for result in outcome.results:
            rule = rules.pop(result.expectation_config.meta["rule"])
            if not result.success:
                # An error inside GX looks like a failure, but lists no rows.
                if not (rows := result.result.get("unexpected_index_list")):
                    raise EvalhouseError(f"The check {rule.name} could not run: {result.exception_info}")
                failing.append((rule, rows))
        if rules:
            raise EvalhouseError(f"These checks did not run: {', '.join(rules)}")
        return failing

    def write_data_docs(self, folder: Path) -> None:
        site = {
            "class_name": "SiteBuilder",
            "show_how_to_buttons": False,
            "store_backend": {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(folder)},
            "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
        }
        self._context.add_data_docs_site("build", site)
        self._context.build_data_docs(["build"])
