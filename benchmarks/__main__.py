"""Runs the benchmarks, each in a process of its own, at a tenth of its size and then whole."""

import argparse
import subprocess
import sys

NAMES = (
    "sql_dump",
    "loading",
    "linking",
    "cycles",
    "hypernyms",
    "network",
    "homophily",
    "pipeline",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(NAMES)}")
parser.add_argument("--scale", type=float, help="run at this one size")
options = parser.parse_args()
for name in options.names or NAMES:
    for scale in [options.scale] if options.scale else [0.1, 1.0]:
        print(f"\n== {name}, scale {scale:g}", flush=True)
        module = [sys.executable, "-m", f"benchmarks.{name}", "--scale", str(scale)]
        subprocess.run(module, check=True)
