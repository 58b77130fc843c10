"""A worker process: `python serve.py`, or `blender -b --python serve.py`. Requests and answers are lines of JSON.

It is started by its path, since the package may be an extension that a fresh Blender has not enabled.
"""

import importlib.util
import json
import os
import sys
import threading
import traceback
from pathlib import Path
from queue import SimpleQueue
from typing import Any


def _listen(requests: SimpleQueue[bytes]) -> None:
    """End with the batch, however that ends, and in the middle of a render too."""
    for line in os.fdopen(0, "rb"):
        requests.put(line)
    os._exit(0)


def serve() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Blender's own messages must not mix with the answers.
    requests = SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()

    def tell(**message: Any) -> None:
        print("\n" + json.dumps(message), file=answers, flush=True)

    from ..core.errors import ScaenaError, last_line
    from .studio import Studio
    from .tasks import Task

    studio = Studio(tell)
    tell(answer="ready")
    while True:
        request, task = json.loads(requests.get())
        try:
            tell(answer=studio.answer(request, Task.unpacked(task)))
        except ScaenaError as error:
            tell(error=str(error))
        except Exception as error:
            traceback.print_exc()
            tell(error=f"Unexpected {type(error).__name__}: {last_line(error)}")


if __name__ == "__main__":
    spec: Any = importlib.util.spec_from_file_location("scaena", Path(__file__).parents[1] / "__init__.py")
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    importlib.import_module(f"{spec.name}.batch.serve").serve()
