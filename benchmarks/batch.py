"""A batch beside one Blender for each frame and `blender -b -a`, and a worker's memory over 200 tasks.

With no arguments, "Blender" is the bpy module. `python benchmarks/batch.py blender` times a real one, which must have
the add-on enabled.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from _timing import child_seconds

import scaena

FRAMES, TASKS = 24, 200
PREVIEW = ["--size", "320x180", "--samples", "4"]
# What `blender -b FILE -o OUT -s FIRST -e LAST -a` does.
PLAIN = """import bpy, sys
bpy.ops.wm.open_mainfile(filepath=sys.argv[1])
scene = bpy.context.scene
scene.render.filepath, scene.frame_start, scene.frame_end = sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
bpy.ops.render.render(animation=True)"""


def _speed(folder: Path, blender: list[str]) -> None:
    command = [*blender, "-c", "scaena"] if blender else [sys.executable, "-m", "scaena"]
    blend, jobs, out = folder / "urbs.blend", folder / "jobs.toml", folder / "plain" / "####"
    child_seconds(*command, "demo", "urbs", "-o", blend, *PREVIEW)
    jobs.write_text(f'[[job]]\ninput = "urbs.blend"\noutput = "batch/####.png"\nframes = "1-{FRAMES}"')

    def plain(first: int, last: int) -> float:
        if blender:
            return child_seconds(*blender, "-b", blend, "-o", out, "-s", first, "-e", last, "-a")
        return child_seconds(sys.executable, "-c", PLAIN, blend, out, first, last)

    ours, animation = child_seconds(*command, "batch", jobs, "--device", "cpu"), plain(1, FRAMES)
    each = sum(plain(frame, frame) for frame in range(1, FRAMES + 1))
    for name, theirs in (("one Blender for each frame", each), ("blender -b -a", animation)):
        print(f"Batch, {FRAMES} frames: {theirs / ours:.2f}x as fast as {name} ({ours:.1f} against {theirs:.1f} CPU s)")
    print(f"Batch, {FRAMES} frames, all up to date: {child_seconds(*command, 'batch', jobs):.2f} CPU s")


def _memory(folder: Path) -> None:
    """A blockout is opened and dressed again for every other task, which is where a leak would show."""
    jobs, sizes = folder / "memory.toml", list[float]()
    (folder / "block.obj").write_text("v 0 0 0\nv 9 0 0\nv 0 0 9\nv 0 6 0\nf 1 4 2\nf 1 3 4\nf 2 4 3\n")
    jobs.write_text(
        '[[job]]\ninput = "block.obj"\nlook = "golden-hour"\noutput = "memory/{sun.azimuth}_#.png"\n'
        'size = "32x18"\nsamples = 1\nframes = "1-2"\n'
        f"sheet = false\nsweep.sun.azimuth = {list(range(TASKS // 2))}"
    )

    def measure(progress: object) -> None:
        sizes.append(sum(child.memory_info().rss for child in psutil.Process().children()) / 2**20)

    assert scaena.run_batch(jobs, progress=measure).ok
    early, late = max(sizes[20:40]), max(sizes[-20:])
    print(f"Batch, a worker's memory: {late / early:.3f}x ({early:.0f} MB by task 40, {late:.0f} MB by task {TASKS})")


def main(blender: list[str] | None = None) -> None:
    with TemporaryDirectory() as folder:
        _speed(Path(folder), blender or [])
        if not blender:
            _memory(Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
