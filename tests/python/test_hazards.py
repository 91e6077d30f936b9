"""What might crash or hang the interpreter. Each script has a process of its own."""

import subprocess
import sys
import textwrap
import unittest

# From a negative n, the rules of ENDLESS print a note and then never return.
PRELUDE = """
import gc, os, signal, sys, threading, zermelo

ENDLESS = 'params = {"n"} function moves(n) if n < 0 then print("begun") while true do end end end'
has_begun = threading.Event()

class Listener:
    def write(self, text):
        has_begun.set()
    def flush(self):
        pass

def when_begun(action):
    sys.stderr = Listener()
    threading.Thread(target=lambda: (has_begun.wait(), action()), daemon=True).start()

def raises(kind, function, **arguments):
    try:
        function(**arguments)
    except kind as error:
        return error
    print("no", kind)
    os._exit(1)

def interrupt():
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
"""


class Hazards(unittest.TestCase):
    def passes(self, script):
        result = subprocess.run(
            [sys.executable, "-X", "faulthandler", "-c", PRELUDE + textwrap.dedent(script)
             + "print('done')"], capture_output=True, text=True, timeout=600)
        self.assertEqual((result.returncode, result.stdout), (0, "done\n"), result.stderr)

    def test_ctrl_c_stops_c_while_other_threads_run(self):
        self.passes("""
            game = zermelo.game("endless.lua", ENDLESS)
            for _ in range(3):
                has_begun.clear()
                when_begun(interrupt)
                raises(KeyboardInterrupt, game.solve, n=-1, compile="never")
                assert game.solve(n=1, compile="never").winner == "second"
            raises(KeyboardInterrupt, lambda: (interrupt(), threading.Event().wait()))
        """)

    def test_ctrl_c_stops_a_heap_game_and_python_rules(self):
        self.passes("""
            import itertools
            threading.Timer(0.05, interrupt).start()
            raises(KeyboardInterrupt, zermelo.game("0.6").period, limit=10**9)

            def moves(n):
                if n == 1000:
                    interrupt()
                return [n + 1] if n > 0 else itertools.repeat(n) if n else []
            game = zermelo.rules(moves)
            raises(KeyboardInterrupt, game.solve, n=1)
            assert game.solve(n=0).winner == "second"
        """)

    def test_other_signals_reach_their_handlers(self):
        self.passes("""
            signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
            game = zermelo.game("0.6")
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            raises(ZeroDivisionError, game.period, limit=10**9)
        """)

    def test_a_handler_that_raises_nothing_still_stops_the_work(self):
        self.passes("""
            calls = []
            signal.signal(signal.SIGINT, lambda *_: calls.append(1))
            when_begun(interrupt)
            raises(zermelo.Limit, zermelo.game("e.lua", ENDLESS).solve, n=-1, compile="never")
            assert calls == [1]
        """)

    def test_threads_share_games_matches_and_values(self):
        self.passes("""
            from concurrent.futures import ThreadPoolExecutor
            sys.setswitchinterval(1e-5)
            games = [zermelo.game("nim"), zermelo.rules(lambda *heaps: [
                (*heaps[:i], left, *heaps[i + 1:])
                for i, heap in enumerate(heaps) for left in range(heap)])]
            shared = games[1].play(heaps=[2, 3])

            def work(k):
                game, a, b = games[k % 2], k % 13, k % 7
                game.play(heaps=[a, 3]).best  # dropped while another thread asks
                assert len(shared.moves()) == 5
                assert zermelo.Value(f"*{a}") + zermelo.Value(f"*{b}") == zermelo.Value(f"*{a ^ b}")
                return game.table(heaps=[a, range(b + 1)], fields="nim")["nim"][-1] == a ^ b
            with ThreadPoolExecutor(6) as pool:
                assert all(pool.map(work, range(300)))
        """)

    def test_a_game_and_its_matches_are_dropped_in_mid_table(self):
        self.passes("""
            def moves(n):
                if n == 50:
                    held.clear()
                    gc.collect()
                return range(n)
            held = [zermelo.rules(moves)]
            held += [held[0].play(n=3), held[0].play(n=4)]
            rows = iter(held[0].table(n=range(99), fields="nim,winner"))
            assert not held and [row.nim for row in rows] == [*range(99)]
        """)

    def test_rules_may_ask_other_games_but_not_their_own(self):
        self.passes("""
            inner = zermelo.rules(lambda n: range(n))
            outer = zermelo.rules(lambda n: range(inner.solve(n=n).nim))
            assert outer.solve(n=9).nim == 9

            own = zermelo.rules(lambda n: [own.solve(n=0) if n == 1 else match.best] if n else [])
            match = own.play(n=0)
            for n in 1, 2:
                assert "while it is calling" in str(raises(zermelo.BadInput, own.solve, n=n))
            assert own.solve(n=0).winner == "second"

            def nest(n):
                return [zermelo.rules(nest).solve(n=n).nim]
            raises(RecursionError, zermelo.rules(nest).solve, n=1)
        """)

    def test_a_position_may_misbehave_while_it_is_read(self):
        self.passes("""
            class Rude:
                def __hash__(self):
                    position.clear()
                    gc.collect()
                    return 1
                def __eq__(self, other):
                    raise OSError
            position = [Rude(), Rude(), [1]]
            raises(OSError, zermelo.rules(lambda n: [position]).solve, n=1)
        """)

    def test_a_fork_can_use_a_game_that_another_thread_is_asking(self):
        self.passes("""
            import multiprocessing
            game = zermelo.game("endless.lua", ENDLESS)
            match = zermelo.game("wythoff").play(x=1, y=1)
            sys.stderr = Listener()
            threading.Thread(target=lambda: game.solve(n=-1, compile="never"), daemon=True).start()
            has_begun.wait()
            sys.stderr = sys.__stderr__

            @zermelo.rules
            def heap(n):
                return range(n)

            def work(n):
                raises(zermelo.BadInput, match.moves)
                return game.solve(n=n).winner, heap.solve(n=n).nim, zermelo.Value(n) + 1

            assert heap.solve(n=2).nim == zermelo.Value(2)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                assert pool.map(work, range(4)) == [("second", n, n + 1) for n in range(4)]
        """)

    def test_the_interpreter_exits_while_daemon_threads_work(self):
        self.passes("""
            import itertools, networkx
            started = threading.Semaphore(0)

            def graphs():
                started.release()
                yield from itertools.repeat(networkx.petersen_graph())

            def moves(n):
                if n == 1:
                    started.release()
                return [n + 1]

            for work in (lambda: zermelo.cops(graphs(), count=True, threads=3),
                         lambda: zermelo.rules(moves).solve(n=0),
                         lambda: (started.release(), zermelo.game("0.6").period(limit=10**9))):
                threading.Thread(target=work, daemon=True).start()
                started.acquire()
            kept = zermelo.game("wythoff").play(x=9, y=9)
        """)
