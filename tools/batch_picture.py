"""Makes the contact sheet in docs/batch.md: python tools/batch_picture.py"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from _pictures import IMAGES

import scaena

JOBS = """
[[job]]
input = "urbs"
output = "{sun.elevation}_{sun.azimuth}.png"
size = "320x200"
samples = 24
sweep = { sun.elevation = [14, 40], sun.azimuth = [135, 180, 290] }
sheet = "sheet.jpg"
"""

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        Path(folder, "jobs.toml").write_text(JOBS)
        print(scaena.run_batch(Path(folder, "jobs.toml")))
        shutil.copy(Path(folder, "sheet.jpg"), IMAGES / "batch-sheet.jpg")
