"""A jobs file is checked as a whole, before any work."""

import random
import time

import pytest

import scaena
from scaena import ScaenaError
from scaena.batch.jobs import KEYS
from scaena.batch.plan import plan_batch
from scaena.batch.progress import Forecast
from scaena.batch.tasks import Outcome, Task

GOOD = '[[job]]\ninput = "a.blend"\noutput = "good.png"\n'
JOB = '[[job]]\ninput = "a.blend"\n'


class NoBlender:
    """For what is decided without opening a scene."""

    def ask(self, request, task):
        return {"frames": [1, 2], "cameras": ["Cam #1", "../up"]}


@pytest.fixture
def plan(tmp_path):
    (tmp_path / "a.blend").write_text("never opened")

    def make(text):
        (tmp_path / "jobs.toml").write_bytes(text.encode())
        return plan_batch(tmp_path / "jobs.toml", NoBlender(), force=False).tasks

    return make


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (JOB, "job 2: It needs an output"),
        (JOB + 'ouput = "b.png"', "did you mean 'output'"),
        (JOB + 'output = "b.gif"', "must end in"),
        (JOB + "output = 3", "output must be text"),
        (JOB + 'output = "b\\u0000.png"', "must be a name"),
        (JOB + f'output = "{"b" * 300}.png"', "too long"),
        (JOB + 'output = "good.png"', "job 1 and job 2 would both write good.png"),
        (JOB + 'output = "x/../GOOD.png"', "would both write"),
        (JOB + 'output = "a.blend"', "is an input"),
        (JOB + 'output = "a.blend/b.png"', "Not a directory"),
        (JOB + 'output = "b.png"\nlook = ["x", "y"]', "more than once"),
        (JOB + 'output = "b.mp4"\nlook = ["x", "y"]', "write b.mp4 more than once"),
        (JOB + 'output = "#.png"\nframes = "1-5"\n' + JOB + 'output = "5.png"', "job 2 and job 3"),
        (JOB + 'output = "{lok}.png"\nlook = "x"', "did you mean 'look'"),
        (JOB + 'output = "b.png"\nframes = "9-1"', "counts upward"),
        (JOB + 'output = "b.png"\nsize = "big"', "WIDTHxHEIGHT"),
        (JOB + 'output = "b.png"\nsamples = 0', "samples must be"),
        (JOB + 'output =\xa0"b.png"', "xa0"),
        (JOB + r'output = "out\new.png"', "write / in a path"),
        (JOB + 'output = "b.png"\ntrust_scripts = "maybe"', "true or false"),
        (JOB + 'output = "b.png"\nengine = "cycle"', "did you mean 'cycles'"),
        (JOB + 'output = "b.png"\ntimeout = -1', "timeout must be"),
        (JOB + 'output = "b.png"\ncamera = "Cam 1"', "Unknown camera"),
        (JOB + 'output = "b.png"\nset.sun.elevation = 1', "needs a look"),
        (JOB + 'output = "b.png"\nlook = "x"\nset.a = 2020-01-01', "date"),
        (JOB + 'output = "b.png"\nlook = "x"\nsweep.sun.elevation = 1', "needs a list"),
        (JOB + 'output = "b.exr"\nmovie = "b.mp4"', "not of .exr"),
        ('[[job]]\ninput = "gone.blend"\noutput = "b.png"', "No such file"),
        ('[[job]]\ninput = "urb"\noutput = "b.png"', "did you mean 'urbs'"),
        (JOB + 'output = "b.png"\nname = "job 1"', "job 1 is named"),
        ("[[jobs]]", "did you mean 'job'"),
        ("[[job", "Cannot read"),
    ],
)
def test_a_mistake_is_one_line_and_nothing_is_written(plan, tmp_path, text, message):
    with pytest.raises(ScaenaError, match=message) as caught:
        plan(GOOD + text)
    assert "\n" not in str(caught.value)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.blend", "jobs.toml"]


@pytest.mark.quick
def test_a_link_to_the_same_folder_is_a_clash(plan, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path)
    with pytest.raises(ScaenaError, match="would both write"):
        plan(GOOD + JOB + 'output = "link/good.png"')


def test_too_many_tasks_are_refused_at_once(plan):
    start = time.process_time()
    with pytest.raises(ScaenaError, match="at most 100,000"):
        plan(JOB + 'output = "b.png"\nlook = "x"\n' + "".join(f"sweep.a.k{i} = [1, 2, 3]\n" for i in range(40)))
    with pytest.raises(ScaenaError, match="at most 100,000"):
        plan(JOB + 'output = "{look}.png"\nlook = ["x", "y"]\nframes = "1-99999"')
    assert time.process_time() - start < 5


@pytest.mark.quick
def test_lists_multiply_and_values_stay_inside_the_name(plan):
    tasks = plan(
        JOB + 'output = "{{x}}/{camera} {sun.elevation} ##.png"\nlook = "x"\ncamera = ["Cam #1", "../up"]\n'
        'frames = "all"\nsweep = { "sun.elevation" = [5, 7.5] }'
    )
    names = [f"{{x}}/{c} {e} {f}.png" for c in ("Cam #1", ".._up") for e in (5, 7.5) for f in ("01", "02")]
    assert [task.output for task in tasks] == [*names, "{x}/jobs-job-1-sheet.jpg"]
    assert tasks[-1].parts[1].label == "Cam #1\nsun.elevation = 7.5"


@pytest.mark.quick
def test_spelling_and_line_ends_do_not_matter(plan):
    text = (
        '[defaults]\nsize = "64x32"\nset.a.b = 1\n'
        + JOB
        + 'output = "b.png"\nlook = "x"\nengine = "eevee"\nset.a.c = 2'
    )
    other = JOB + '\nOutput = "b.png"\nlook = ["x"]\nsize = [64, 32]\nengine = "EEVEE"\nset = { "a.c" = 2, "a.b" = 1 }'
    assert plan(text) == plan("\ufeff" + other.replace("\n", "\r\n"))


def test_any_value_is_planned_or_refused(plan):
    dice = random.Random(11)
    keys = [key for key in KEYS if key != "input"]
    values = [
        '""',
        '"a.png"',
        '"{"',
        "0",
        "-1",
        "1.5",
        "nan",
        "true",
        "[]",
        "[[1]]",
        '["x"]',
        "{}",
        "{a = [{}]}",
        "1979-05-27",
    ]
    planned = 0
    for _ in range(300):
        table = {"output": '"b.png"'} | {dice.choice(keys): dice.choice(values) for _ in range(dice.randint(1, 2))}
        try:
            planned += len(plan(JOB + "\n".join(f"{key} = {value}" for key, value in table.items())))
        except ScaenaError as error:
            assert "job" in str(error)
    assert planned


def test_a_wrong_parameter_in_the_last_job_stops_the_first(tmp_path):
    jobs = tmp_path / "jobs.toml"
    job = '[[job]]\ninput = "urbs"\noutput = "%s.png"\n'
    jobs.write_text(job % "a" + job % "{sun.elevation}" + "sweep.sun.elevation = [10, 1000]")
    with pytest.raises(ScaenaError, match=r"job 2: .*elevation must be"):
        scaena.run_batch(jobs)
    assert list(tmp_path.iterdir()) == [jobs]


def test_time_left_counts_each_job_at_its_own_pace(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    quick, slow = Task("", "a", job="quick"), Task("", "b", job="slow")
    forecast = Forecast([quick] * 2 + [slow] * 11)
    for task, seconds in ((quick, 1), (quick, 1), (slow, 60)):
        now[0] += seconds / 2  # Two workers.
        progress = forecast.after(task, Outcome("done", seconds=seconds))
    assert str(progress) == "3/13, 5:00 left"
