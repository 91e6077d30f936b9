"""Plays against the command on a real pseudo-terminal."""

import fcntl
import os
import pty
import select
import signal
import struct
import termios
from pathlib import Path


class Session:
    def __init__(self, words, script='exec "$@"', **environment):
        self.pid, self.terminal = pty.fork()
        if not self.pid:
            os.environ.pop("NO_COLOR", None)
            os.environ.update({"TERM": "xterm", "HOME": os.getcwd(), **environment})
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execvp("bash", ["bash", "-c", script, "bash", "zermelo", *words.split()])
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.unread = b""

    def read(self):
        assert select.select([self.terminal], [], [], 120)[0], f"silence after {self.unread}"
        try:
            more = os.read(self.terminal, 4096)
        except OSError:
            more = b""
        self.unread += more
        return more

    def expect(self, text):
        while text.encode() not in self.unread:
            assert self.read(), f"no {text!r} in {self.unread}"
        self.unread = self.unread.split(text.encode(), 1)[1]

    def await_sleep(self):
        """A signal ends libedit's read only once that read has begun."""
        while Path(f"/proc/{self.pid}/stat").read_text().rsplit(") ")[1][0] != "S":
            select.select([], [], [], 0.01)

    def type(self, keys):
        self.expect("Your move: ")
        while termios.tcgetattr(self.terminal)[3] & termios.ICANON:
            select.select([], [], [], 0.01)
        self.await_sleep()
        os.write(self.terminal, keys.encode())

    def finish(self, code):
        while self.read():
            pass
        assert termios.tcgetattr(self.terminal)[3] & termios.ECHO, "the terminal is left raw"
        assert os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]) == code, self.unread
        return self.unread


def test_editing_and_history():
    game = Session("play paper-strip n=6 --side second")
    game.expect("[ ][ ][ ][ ][ ][ ]")
    game.type("intx\x7f\x01h\r")  # backspace, then the start of the line
    game.expect("Play 3")
    game.type("\x1b[A\r")  # the line before
    game.expect("Play 3")
    game.type("3\r")
    game.expect("Zermelo plays")
    game.type("undo\r")
    game.expect("[ ][ ][ ][ ][ ][ ]")
    game.type("2\r")
    game.expect("The game is over: Zermelo wins")
    game.finish(0)


def test_leaving():
    for keys, code in ("quit\r", 0), ("\x04", 0), ("\x03", -signal.SIGINT):
        game = Session("play catch-me n=4 m=4 a=2 b=3")
        game.type(keys)
        game.finish(code)


def test_colour():
    assert b"\x1b[1m" in Session("solve dot n=2").finish(0)
    assert b"\x1b" not in Session("solve dot n=2", NO_COLOR="1").finish(0)


def test_progress():
    work = Session("count dot n=1..1e18 --method search --time 100")
    work.expect("positions")
    os.write(work.terminal, b"\x03")
    assert b"interrupted" in work.finish(-signal.SIGINT)


def test_ctrl_c_ends_a_loop_after_the_save():
    loop = Session("period 0.6 --limit 2e8 --checkpoint saved",
                   script='for round in 1 2; do "$@"; echo went on; done')
    loop.expect("%")
    os.write(loop.terminal, b"\x03")
    rest = loop.finish(-signal.SIGINT)
    assert b"interrupted" in rest and b"went on" not in rest, rest
    assert os.path.getsize("saved") > 1000


def test_ctrl_c_ends_a_loop_of_recipes():
    for recipe in "shard.sh alone 1 0", "parallel.sh together 1":
        loop = Session("count 0.6 n=1..2e8", script=f"""for round in 1 2; do
            "$ZERMELO_ROOT"/examples/cluster/{recipe} "${{@:2}}"; echo went on; done""")
        while not os.path.exists(recipe.split()[1] + "/checkpoint.0"):
            assert not select.select([loop.terminal], [], [], 0.01)[0] or loop.read(), loop.unread
        os.write(loop.terminal, b"\x03")
        assert b"went on" not in loop.finish(-signal.SIGINT)


def test_a_signal_from_a_program_is_exit_3():
    work = Session("count dot n=1..1e18 --method search --time 100")
    work.expect("positions")
    os.kill(work.pid, signal.SIGINT)
    work.finish(3)
    game = Session("play catch-me n=4 m=4 a=2 b=3")
    game.type("hin")
    game.expect("hin")
    game.await_sleep()
    os.kill(game.pid, signal.SIGINT)
    game.finish(3)


for name, test in list(globals().items()):
    if name.startswith("test_"):
        test()
