"""What DuckDB's dbt does when it comes to a model for Spark: it exports the model's inputs, and waits for the build."""

import os
import threading
import uuid
from pathlib import Path
from typing import Any

from evalhouse.pipeline.workers import Server
from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection


class Handover:
    def __init__(self, manifest: Any, server: Server) -> None:
        self._nodes, self._server = manifest.nodes, server
        self._seen: set[str] = set()
        self._lock = threading.Lock()

    def run(self, db: Connection, model: str) -> None:
        with self._lock:
            # Spark makes for itself the views that are tagged for it, since they hold the question rows.
            models, inputs = [self._nodes[model]], {}
            for node in models:
                for parent in (self._nodes[name] for name in node.depends_on.nodes if name not in self._seen):
                    self._seen.add(parent.unique_id)
                    if "spark" in parent.tags and parent.config.materialized == "view":
                        models.append(parent)
                        continue
                    path = inputs[f"{parent.schema}.{parent.alias}"] = str(_exchange() / uuid.uuid4().hex)
                    limit = "limit 0" if parent.name == "stg_external_counts" else ""
                    db.execute(f"copy (from {parent.relation_name} {limit}) to {literal(path)} (format parquet)")
            self._server.reply(models=[node.name for node in models], inputs=inputs)
            self._server.requests.get()


def _exchange() -> Path:
    return Path(os.environ["EVALHOUSE_EXCHANGE"])
