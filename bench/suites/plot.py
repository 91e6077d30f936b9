"""Ten million points in each kind of picture: the time beyond solving, and the file's size."""

from harness import Bench

PICTURES = [("0.16 n=1..1e7", ""), ("0.16 n=1..1e7", "--wrap 3000"),
            ("paper-strip n=1..1e7", "--wrap 34"), ("dot n=1..1e7", ""),
            ("catch-me n=2..3163 m=2..3163 a=2 b=3", ""), ("wythoff x=0..3162 y=0..3162", "")]


def run(bench: Bench) -> None:
    for positions, options in PICTURES:
        case = f"{positions} {options}".rstrip()
        if not bench.wants(case):
            continue
        # count skips whatever a period or a formula lets it, so all of that is charged to plot.
        solving = bench.time(bench.zermelo(f"count {positions} --threads 1"))
        for kind in ("svg", "png"):
            drawing = bench.time(bench.zermelo(f"plot {case} --threads 1 -o picture.{kind}"))
            bench.at_most(f"{case}: {kind}", drawing.cpu - solving.cpu, 2, "s",
                          f"{drawing.cpu:.3g} s, and {solving.cpu:.3g} s to count")
            size = (bench.scratch / f"picture.{kind}").stat().st_size
            bench.at_most(f"{case}: {kind} size", size / 1000, 2000, "kB")
