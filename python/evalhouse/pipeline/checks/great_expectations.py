"""Great Expectations, imported without what our checks never use."""

import importlib.util
import os
import sys
from typing import Any

os.environ["GX_ANALYTICS_ENABLED"] = "false"

# A fifth of its import time, so it is loaded only if something asks for it.
if "scipy.stats" not in sys.modules and (_spec := importlib.util.find_spec("scipy.stats")) and _spec.loader:
    _spec.loader = importlib.util.LazyLoader(_spec.loader)
    sys.modules["scipy.stats"] = importlib.util.module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["scipy.stats"])
    vars(sys.modules["scipy"])["stats"] = sys.modules["scipy.stats"]

# It would import Spark Connect, which prints warnings, and under `python -c` ends the process.
sys.modules.setdefault("pyspark", None)  # type: ignore[arg-type]
try:
    import great_expectations as gx
    from great_expectations.data_context.types import base
finally:
    if sys.modules["pyspark"] is None:
        del sys.modules["pyspark"]

__all__ = ["gx", "new_context"]


def new_context() -> Any:
    # By default it makes a temporary folder for its site, which every scheduled build would leave behind.
    stores = base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False)
    config = base.DataContextConfig(store_backend_defaults=stores, progress_bars={"globally": False})
    return gx.get_context(mode="ephemeral", project_config=config)
