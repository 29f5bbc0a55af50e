"""Times each stage and each interface of Touchplot, on small and large inputs, and prints one Markdown table.

The exit status is 1 if a must is missed, or if more than a tenth of a row's runs did not give what they should.
"""

import argparse
import os
import platform
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.timing.measuring import in_own_process
from benchmarks.timing.plan import FULL, QUICK, Plan
from benchmarks.timing.table import HEADING

# Each is a module of `timing.parts`, whose `measure(plan)` gives rows.
PARTS = ("library", "command", "exports", "server", "shelf", "corrections", "pages", "touch")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("pictures", nargs="*", type=Path, metavar="PICTURE", help="flat charts, in place of drawn ones")
    add("--photos", nargs="+", type=Path, default=[], metavar="PHOTO", help="enlarged, in place of drawn ones")
    add("--only", action="append", choices=(*PARTS, "deplot"), help="one part; may be given again")
    add("--deplot", type=int, default=0, metavar="N", help="run DePlot on N of the charts; needs the extra `deplot`")
    add("--device", default="cpu", choices=("cpu", "cuda", "mps"))
    add("--seed", type=int, default=0, help="of the inputs that are drawn")
    add("--quick", action="store_true", help="few and small inputs, to see that it all runs")
    add("--keep", type=Path, default=Path(__file__).parents[2] / "build" / "speed", help="the folder of drawn inputs")
    given = parser.parse_args()
    if missing := [str(path) for path in given.pictures + given.photos if not path.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    if "deplot" in (given.only or ()) and given.deplot < 1:
        parser.error("--only deplot needs --deplot N")
    return given


def describe_machine(plan):
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    threads = os.environ.get("OMP_NUM_THREADS")
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores"
        f"{f', OMP_NUM_THREADS={threads}' if threads else ''}, load {os.getloadavg()[0]:.1f} at the start. "
        f"Device {plan.device}, seed {plan.seed}."
    )


def main():
    given = parse_arguments()
    sizes = QUICK if given.quick else FULL
    plan = Plan(sizes, given.seed, given.device, given.keep.resolve(), given.pictures, given.photos, given.deplot)
    print(describe_machine(plan), "", HEADING, sep="\n", flush=True)
    passed = True
    for part in [part for part in PARTS if part in (given.only or PARTS)] + ["deplot"] * (given.deplot > 0):
        for row in in_own_process(f"parts.{part}", "measure", plan):
            print(row.markdown(part), flush=True)
            passed &= row.passes
    return passed


if __name__ == "__main__":
    sys.exit(not main())
