"""`node replay.mjs` and the program from `gcc *.c` print what `hangtime simulate` prints."""

from random import Random

import pytest
from engine.test_traces import TRACES, actor_for
from export.probes import PROGRAMS, replayer, run
from randomness import random_inputs

from hangtime import Actor
from hangtime.export import export
from hangtime.replay import TRACE_HEADER, read_inputs, trace, write_inputs

HALVES = "".join(f"-,{steps / 2**17}\n" for steps in (1, 3, 5, -1, -3, 65535, 131071))

SAVED_AS = {
    "clean": "buttons\nR\nRJ\n-\nL\n",
    "no last line end": "buttons\nR\nRJ",
    "only a header": "frame,buttons\n",
    "Windows": "\ufeffbuttons,frame\r\nR,1\r\nRJ,2\r\n",
    "old Mac": "buttons\rR\rRJ\r",
    "semicolons": "frame;buttons;stick\n1;J;-0,5\n2;;0,25\n3;R;\n4;R\n",
    "tabs": "frame\tbuttons\n1\tR\n2\tj + r\n",
    "title and blanks": 'My 5" run, é\n\n Frame , BUTTONS \n1, r \n\n,\n2,–\n3,xlb,,\n',  # noqa: RUF001
    "quotes": '"note","buttons","stick"\n"a,""b","R","0,5"\n"two\nlines", "RJ",−1\n6" tall,L,0\n',  # noqa: RUF001
    "halves and overshoot": f"buttons,stick\n{HALVES}-,1.0005\n-,1e-1\n",
}
BAD = {
    "": "no header",
    "frame,keys\n1,R\n": "no header",
    "buttons,Buttons\nR,R\n": "line 1: two columns",
    "buttons\nR\nQ\n": "line 3: ",
    "buttons,stick\nR,2\n": "line 2: stick",
    "buttons,stick\nR,nan\n": "line 2: stick",
    "buttons,stick\nR,left\n": "line 2: stick",
    "buttons,stick\nR,0,5\n": "line 2: its cells",
    "frame,buttons\n1\n": "line 2: its cells",
    'buttons\n"R\n': "open quote",
    "buttons\n" + "R" * 200_000: "too long",
}


def simulated(actor, path):
    return f"{TRACE_HEADER}\n{''.join(trace(actor, read_inputs(path)))}"


@pytest.fixture(scope="module", params=PROGRAMS)
def playground(request, tmp_path_factory):
    """Runs the target's demo on some input."""
    folder = tmp_path_factory.mktemp(request.param)
    export("modern", "playground", request.param, folder)
    command = replayer(request.param, folder)
    return lambda stdin, **options: run(command, folder, stdin, **options)


@pytest.mark.parametrize("target", PROGRAMS)
def test_the_classic_traces(target, tmp_path):
    assert TRACES
    commands = {}
    for path in TRACES:
        actor = actor_for(path)
        setup = actor.profile.rules, actor.world.name
        if setup not in commands:
            export(actor.profile, actor.world, target, folder := tmp_path / str(len(commands)))
            commands[setup] = replayer(target, folder), folder
        assert run(*commands[setup], path.read_bytes()).stdout == simulated(actor, path), path


@pytest.mark.parametrize("variant", SAVED_AS)
def test_files_as_people_save_them(playground, variant, tmp_path):
    path = tmp_path / "inputs.csv"
    path.write_bytes(SAVED_AS[variant].encode())
    assert playground(path.read_bytes()).stdout == simulated(Actor("modern", "playground"), path)


@pytest.mark.parametrize("text", BAD, ids=range(len(BAD)))
def test_bad_input_gets_one_message(playground, text):
    done = playground(text, check=False)
    assert done.returncode == 2
    assert BAD[text] in done.stderr
    assert done.stderr.count("\n") == 1


def test_a_long_file_with_a_stick(playground, tmp_path):
    # Down alone keeps the body at the start, so the file is read to its end.
    inputs = [*[8] * 20_000, *random_inputs(Random(3), 500, stick=True)]
    write_inputs(path := tmp_path / "inputs.csv", inputs)
    text = path.read_text().replace("\n", "\r\n")
    assert playground(text).stdout == simulated(Actor("modern", "playground"), path)


@pytest.mark.parametrize("target", PROGRAMS)
def test_death_ends_it_whatever_the_prefix_pad_and_tile_look_up(target, cli, tmp_path):
    (level := tmp_path / "pit.txt").write_text("@.....\n##....\n")
    (inputs := tmp_path / "inputs.csv").write_text("buttons\nRJ\n" + "R\n" * 200)
    fitting = "--prefix", "hero", "--pad", "left=2,right=1,jump=$80", "--own-tiles"
    out = tmp_path / "out"
    assert cli("export", "--target", target, "--level", level, "-o", out, *fitting).status == 0
    done = run(replayer(target, out), out, inputs.read_bytes())
    assert done.stdout == cli("simulate", "--level", level, "--inputs", inputs).out
    assert f"stopped on frame {done.stdout.count('\n') - 1}" in done.stderr
