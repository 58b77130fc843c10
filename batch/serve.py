"""A worker process, which answers a batch's requests.

As a script, `python serve.py -- MODULE` or `blender -b --python serve.py -- MODULE` calls `serve` in a module of this
folder. It is started by its path, since the package may be an extension that a fresh Blender has not enabled.
"""

import importlib.util
import os
import sys
import traceback
from functools import partial
from pathlib import Path


def serve() -> None:
    from ..core.errors import ScaenaError, last_line
    from .pipes import Parent

    # The worker ends with its batch, however that ends, and in the middle of a render too.
    batch, end = Parent(), partial(os._exit, 0)
    with batch.on_hangup(end):
        from .session import WorkerSession
        from .tasks import Task

        session = WorkerSession(batch.tell)
    batch.tell(answer="ready")
    for request, task in batch.requests():
        try:
            with batch.on_hangup(end):
                answer = session.answer(request, Task.unpacked(task))
            batch.tell(answer=answer)
        except ScaenaError as error:
            batch.tell(error=str(error))
        except Exception as error:
            traceback.print_exc()
            batch.tell(error=f"Unexpected {type(error).__name__}: {last_line(error)}")
    end()


if __name__ == "__main__":
    spec = importlib.util.spec_from_file_location("scaena", Path(__file__).parents[1] / "__init__.py")
    assert spec and spec.loader
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    importlib.import_module(f"{spec.name}.batch.{sys.argv[-1]}").serve()
