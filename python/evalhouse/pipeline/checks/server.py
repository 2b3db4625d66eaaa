"""The process that runs suites through Great Expectations, and writes their Data Docs."""

import gc
import importlib.util
import sys
from functools import partial
from types import SimpleNamespace
from typing import Any

import duckdb
import jinja2

from evalhouse.pipeline.workers import Message, Server


def _import_great_expectations() -> Any:
    """Without Spark and SQLAlchemy, and without scipy.stats until it is used. They are a third of its import time."""
    sys.modules.update(dict.fromkeys(("pyspark", "sqlalchemy")))  # type: ignore[arg-type]
    if (spec := importlib.util.find_spec("scipy.stats")) and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        stats = vars(sys.modules["scipy"])["stats"] = sys.modules["scipy.stats"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(stats)
    return importlib.import_module("great_expectations")


def _read(path: str) -> Any:
    """Through a stream, as DuckDB would take brackets in the warehouse's path for a pattern."""
    import pyarrow.parquet as pq

    return duckdb.from_arrow(pq.ParquetFile(path).read()).df()


def _compile_templates_once() -> None:
    """Each page of the Data Docs has a Jinja environment of its own, and compiling is most of the page's time."""
    from great_expectations.render.view import view

    codes: dict[str, bytes] = {}
    store: Any = SimpleNamespace(get=codes.get, set=codes.__setitem__)
    view.Environment = partial(jinja2.Environment, bytecode_cache=jinja2.MemcachedBytecodeCache(store))


class Checker:
    def __init__(self) -> None:
        self._gx = _import_great_expectations()
        _compile_templates_once()
        self.finish()

    def finish(self) -> Message:
        """Forget the build that has ended."""
        from great_expectations.data_context.types import base

        # By default it makes a temporary folder for its site, which every scheduled build would leave behind.
        stores = base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False)
        config = base.DataContextConfig(store_backend_defaults=stores, progress_bars={"globally": False})
        self._context = self._gx.get_context(mode="ephemeral", project_config=config)
        self._frames = self._context.data_sources.add_pandas("warehouse")
        self._validations: dict[str, Any] = {}
        return {}

    def validate(self, name: str, checks: dict[str, tuple[str, Message]], frame: str) -> Message:
        """The numbers of the rows of a Parquet file that fail each check."""
        if name not in self._validations:
            expectations = [
                getattr(self._gx.expectations, kind)(**arguments, meta={"rule": rule}, notes=rule)
                for rule, (kind, arguments) in checks.items()
            ]
            suite = self._context.suites.add(self._gx.ExpectationSuite(name=name, expectations=expectations))
            batches = self._frames.add_dataframe_asset(name).add_batch_definition_whole_dataframe("all")
            validation = self._gx.ValidationDefinition(name=name, data=batches, suite=suite)
            self._validations[name] = self._context.validation_definitions.add(validation)
        outcome = self._validations[name].run(
            batch_parameters={"dataframe": _read(frame)},
            # The other formats list only the first few failing rows.
            result_format={"result_format": "COMPLETE", "return_unexpected_index_query": False},
            run_id=self._gx.RunIdentifier(run_name="build"),
        )
        failing = {}
        for result in outcome.results:
            rule = result.expectation_config.meta["rule"]
            failing[rule] = list(map(int, result.result.get("unexpected_index_list") or ()))
            # An error inside GX looks like a failure, but lists no rows.
            if not result.success and not failing[rule]:
                raise RuntimeError(f"The check {rule} could not run: {result.exception_info}")
        return {"failing": failing}

    def document(self, folder: str) -> None:
        """Add the pages that are missing. This is done while dbt goes on."""
        if "build" not in self._context.get_site_names():
            site = {
                "class_name": "SiteBuilder",
                "show_how_to_buttons": False,
                "store_backend": {"class_name": "TupleFilesystemStoreBackend", "base_directory": folder},
                "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
            }
            self._context.add_data_docs_site("build", site)
            self._documented: set[Any] = set()
        keys = {*self._context.expectations_store.list_keys(), *self._context.validation_results_store.list_keys()}
        self._context.build_data_docs(["build"], list(keys - self._documented))
        self._documented = keys


if __name__ == "__main__":
    server, checker = Server(), Checker()
    gc.freeze()
    server.serve(validate=checker.validate, document=checker.document, finish=checker.finish)
