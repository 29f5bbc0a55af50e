"""Whether the memory of the web process and of its worker stays level over many conversions."""

import argparse
import io
import random
import sys
import tempfile
import time
from collections import Counter, deque
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[2]))

import psutil
from clients import encoded, sample
from PIL import Image
from running import Server

PARTS = 10
# Growth from the second tenth of the run to the last. The first holds the warming of caches.
LEVEL = 0.10


def pictures(rng):
    """The samples at ever-changing sizes, since libraries keep something for each shape that they have seen."""
    originals = [Image.open(io.BytesIO(sample(name))).convert("RGB") for name in ("rainfall", "heights", "fruit")]
    while True:
        size = rng.randint(560, 860), rng.randint(400, 600)
        yield encoded(rng.choice(originals).resize(size, Image.Resampling.BICUBIC), "JPEG", quality=90)


def main(conversions):
    part = max(conversions // PARTS, 1)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.wait_for_worker()
        processes = {"web": psutil.Process(server.process.pid), "worker": server.worker()}
        tablet, source, started = server.pair(), pictures(random.Random(0)), time.monotonic()
        readings, states = {name: [] for name in processes}, Counter()
        waiting = deque([tablet.upload(next(source))])
        with tablet.events() as heard:
            for done in range(1, conversions + 1):
                if done < conversions:
                    waiting.append(tablet.upload(next(source)))
                outcome = tablet.outcome(waiting.popleft())
                states[outcome["state"]] += 1
                for figure in outcome["figures"]:
                    tablet.get(f"/api/v1/figures/{figure}.svg").raise_for_status()
                heard.clear()
                # A worker that had been replaced would raise here.
                for name, process in processes.items():
                    readings[name].append(process.memory_info().rss / 1e6)
                if done % part == 0:
                    recent = (f"{name} {median(sizes[-part:]):.0f} MB" for name, sizes in readings.items())
                    print(f"{done:5}  {', '.join(recent)}", flush=True)

    growth = {name: median(sizes[-part:]) / median(sizes[part : 2 * part]) - 1 for name, sizes in readings.items()}
    print(f"{dict(states)} in {time.monotonic() - started:.0f} s")
    print(
        "Growth from the second tenth to the last:", ", ".join(f"{name} {share:+.1%}" for name, share in growth.items())
    )
    return max(growth.values()) < LEVEL


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversions", type=int, default=1000)
    sys.exit(not main(parser.parse_args().conversions))
