"""A long-lived hmmtag process that answers each line with a line."""

import errno
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator
from functools import cache
from io import FileIO
from typing import Any, cast

# How to start a process so that Ctrl-C at the terminal is for Python alone.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NO_WINDOW}
elif sys.version_info >= (3, 11):
    _APART = {"process_group": 0}  # a new session would escape `nice` on Linux
else:
    _APART = {"start_new_session": True}


class Error(Exception):
    """hmmtag refused a model, a lexicon or a text, or it ended. The message gives the cause."""


class Channel:
    """Takes turns at one process, and replaces the process when it has failed or is out of step."""

    def __init__(self, args: list[str]) -> None:
        self.args = args
        self.lock = threading.Lock()
        self.process: Process | None = None
        self.closed = False
        with _forking:
            _channels.add(self)

    def exchange(self, lines: list[bytes], following: list[bytes] | None = None) -> list[bytes]:
        """Return the answers to lines. following is what the caller will ask next, to be tagged in the meantime."""
        with self.lock:
            if self.closed:
                raise ValueError("the Tagger is closed")
            if self.process is not None:
                try:
                    return self._exchange(lines, following)
                except Error:
                    pass  # It may have been killed, or have failed on another caller's lines. A new one will tell.
            return self._exchange(lines, following)

    def _exchange(self, lines: list[bytes], following: list[bytes] | None) -> list[bytes]:
        # The process is put back only on success, so an interrupt leaves no stray answer for the next call.
        process, self.process = self.process or Process(self.args), None
        try:
            if process.asked is not lines:
                process.receive()  # whoever asked ahead for these will ask again
                process.send(lines)
            answers = process.receive()
            if following:
                process.send(following)
        except BaseException:
            process.stop()
            raise
        self.process = process
        return answers

    def close(self) -> None:
        with self.lock:
            self.closed = True
            if self.process is not None:
                self.process.stop()


class Process:
    """It ends when it is stopped or dropped. If Python is killed, it ends because its input does."""

    def __init__(self, args: list[str]) -> None:
        with _forking:
            # Unbuffered, so that a fork copies no data and no lock.
            self.popen = subprocess.Popen(
                [find_binary(), *args],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                **_APART,
            )
            _popens.add(self.popen)
        self.input, self.output, self.errors = _pipes(self.popen)
        self.asked: list[bytes] = []  # sent, and not yet answered
        self.writers: list[threading.Thread] = []  # at most one
        self.stop = weakref.finalize(self, _stop, self.popen, self.writers)

    def send(self, lines: list[bytes]) -> None:
        self.asked = lines
        if len(lines) == 1:  # hmmtag reads all of it before it answers, so neither side waits for the other
            _write(self.input, lines[0])
        else:
            self.writers[:] = [threading.Thread(target=_write, args=(self.input, b"".join(lines)), daemon=True)]
            self.writers[0].start()

    def receive(self) -> list[bytes]:
        """Return the answers to the lines that were sent last."""
        missing, self.asked = len(self.asked), []
        chunks = []
        while missing > 0:
            chunk = self.output.read(1 << 16)
            if not chunk:
                raise Error(self.cause())
            chunks.append(chunk)
            missing -= chunk.count(b"\n")
        return b"".join(chunks).split(b"\n")[:-1]

    def cause(self) -> str:
        message = self.errors.readall().decode(errors="replace").strip()
        return message or f"hmmtag ended with status {self.popen.wait()}"


def _pipes(popen: "subprocess.Popen[bytes]") -> tuple[FileIO, FileIO, FileIO]:
    return cast("tuple[FileIO, FileIO, FileIO]", (popen.stdin, popen.stdout, popen.stderr))


def _write(pipe: FileIO, data: bytes) -> None:
    rest = memoryview(data)
    try:
        while rest:
            rest = rest[pipe.write(rest) :]
    except OSError as error:
        # The process has ended, and the reader will find out why. Windows says so with EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise


def _stop(popen: "subprocess.Popen[bytes]", writers: list[threading.Thread]) -> None:
    popen.kill()
    popen.wait()
    for writer in writers:
        if writer.is_alive() and writer is not threading.current_thread():  # a finalizer can run on any thread
            writer.join()
    for pipe in _pipes(popen):
        pipe.close()


@cache
def find_binary() -> str:
    """Return the path of the program that was installed with this package, whether or not it is on the PATH."""
    name = "hmmtag.exe" if sys.platform == "win32" else "hmmtag"
    for folder in _script_folders():
        if os.path.isfile(path := os.path.join(folder, name)):
            return os.path.abspath(path)
    raise Error(f"the program {name} was not installed with this package: install the package again with pip")


def _script_folders() -> Iterator[str]:
    packages = os.path.dirname(os.path.dirname(__file__))
    yield os.path.join(packages, "bin")  # pip install --target
    if packages.endswith("-packages"):  # an environment, --prefix or --user
        for scripts in ("../../Scripts", "../Scripts") if sys.platform == "win32" else ("../../../bin",):
            yield os.path.join(packages, scripts)
    import sysconfig  # slow to import, and seldom needed

    yield sysconfig.get_path("scripts")


# A forked child must not use, stop or keep alive its parent's processes. No fork happens while one is half started.
_forking = threading.RLock()
_channels: "weakref.WeakSet[Channel]" = weakref.WeakSet()
_popens: "weakref.WeakSet[subprocess.Popen[bytes]]" = weakref.WeakSet()


def _disown() -> None:
    _forking.release()
    for popen in _popens:
        popen.returncode = 0  # so that it is neither killed nor waited for
        for pipe in _pipes(popen):
            pipe.close()
    for channel in _channels:
        channel.lock, channel.process = threading.Lock(), None


if sys.platform != "win32":
    os.register_at_fork(before=_forking.acquire, after_in_parent=_forking.release, after_in_child=_disown)
