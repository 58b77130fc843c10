"""Run the benchmarks, each in a process of its own: python benchmarks/run.py [NAME ...]."""

import subprocess
import sys
from pathlib import Path

SCRIPTS = {path.stem: path for path in sorted(Path(__file__).parent.glob("[!_]*.py")) if path.stem != "run"}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - SCRIPTS.keys():
        sys.exit(f"Unknown benchmark {', '.join(unknown)}. Choices: {', '.join(SCRIPTS)}")
    codes = []
    for name in sys.argv[1:] or SCRIPTS:
        print(f"\n== {name}", flush=True)
        codes.append(subprocess.call([sys.executable, SCRIPTS[name]]))
    sys.exit(any(codes))
