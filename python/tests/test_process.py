import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import hmmtag

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")


def echoes(tagger, name, times=200):
    """Report whether each call gets its own answer."""
    texts = [f"{name}x{n}" for n in range(times)]
    singly = [tagger.tag(text)[0][0].text for text in texts]
    return singly == texts == [sentences[0][0].text for sentences in tagger.tag_many(texts)]


def pid_of(tagger):
    return tagger._channel.process.popen.pid


def ends(pid):
    for _ in range(1000):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
        if not state or state.startswith("Z"):
            return True
        time.sleep(0.01)
    return False


def python(code, **options):
    prelude = "import hmmtag, os, signal, sys\nt = hmmtag.Tagger()\npid = t._channel.process.popen.pid\n"
    return subprocess.Popen([sys.executable, "-uc", prelude + code], stdout=subprocess.PIPE, text=True, **options)


def test_one_process_serves_every_call(tagger):
    pid = pid_of(tagger)
    assert echoes(tagger, "a")
    assert pid_of(tagger) == pid


def test_threads(tagger):
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(echoes, [tagger] * 8, "abcdefgh"))


@posix
def test_fork_while_another_thread_tags(tagger):
    done = threading.Event()

    def keep_busy():
        while not done.is_set():
            assert echoes(tagger, "parent", 20)

    pid, context = pid_of(tagger), multiprocessing.get_context("fork")
    children = [context.Process(target=lambda c=c: sys.exit(not echoes(tagger, c)), daemon=True) for c in "abcd"]
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_busy)
        for child in children:
            child.start()
        for child in children:
            child.join(60)
        done.set()
        busy.result()
    assert [child.exitcode for child in children] == [0] * 4
    assert pid_of(tagger) == pid


@posix
def test_a_forked_child_that_exits_leaves_the_process_alone():
    code = "if os.fork() == 0: sys.exit()\nos.wait()\nt.tag('a')\nprint(t._channel.process.popen.pid == pid)"
    with python(code) as parent:
        assert parent.stdout.read() == "True\n"


@posix
@pytest.mark.parametrize("delay", [0.0002, 0.001, 0.003, 0.01, 0.03])
def test_no_answer_goes_to_the_wrong_call_after_ctrl_c(tagger, delay):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for work in (lambda: tagger.tag("Stale words. " * 2000), lambda: list(tagger.tag_many(["Stale"] * 5000))):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, delay)
                while True:
                    work()
            assert echoes(tagger, "fresh", 3)
    finally:
        signal.signal(signal.SIGALRM, before)


@posix
def test_ctrl_c_at_the_terminal_is_for_python_alone():
    code = "signal.signal(2, lambda *_: 0)\nos.killpg(0, 2)\nt.tag('a')\nprint(t._channel.process.popen.pid == pid)"
    with python(code, start_new_session=True) as parent:
        assert parent.stdout.read() == "True\n"


@posix
def test_a_killed_process_is_replaced(tagger):
    tagger._channel.process.popen.kill()
    tagger._channel.process.popen.wait()
    assert echoes(tagger, "a", 3)


@posix
def test_the_process_ends_with_its_tagger():
    with hmmtag.Tagger() as tagger:
        pid = pid_of(tagger)
    assert ends(pid)
    with pytest.raises(ValueError, match="closed"):
        tagger.tag("a")
    dropped = pid_of(hmmtag.Tagger())
    assert ends(dropped)


@posix
@pytest.mark.parametrize("ending", ["pass", "os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_no_process_outlives_python_even_if_a_forked_child_does(ending):
    code = f"print(pid)\nif os.fork() == 0: os._exit(len(sys.stdin.read()))\n{ending}"
    with python(code, stdin=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        parent.wait()
        assert ends(pid)


def test_the_program_is_found_off_the_path():
    with python("print(len(t.tag('a b')[0]))", env=os.environ | {"PATH": ""}) as parent:
        assert parent.stdout.read() == "2\n"
