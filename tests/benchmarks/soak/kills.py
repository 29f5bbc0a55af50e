"""Whether any upload is lost or doubled while servers and workers are killed at random.

A tablet sends pictures to one web node, and listens on another where there are two.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event

sys.path.insert(0, str(Path(__file__).parents[2]))

import psutil
import requests
import socketio
from clients import sample, wait_until
from running import Program, Server
from services import Services

# Uploads under way at once, so that the workers always have work.
WINDOW = 6


class Trial:
    def __init__(self, nodes, workers):
        """`workers` are the programs that have a worker process."""
        self.nodes, self.workers = nodes, workers
        self.tablet = nodes[0].pair()
        self.acknowledged, self.heard, self.killed = [], [], Counter()
        self.over = Event()

    def send(self, count):
        for number in range(count):
            wait_until(lambda: len(self.acknowledged) - len(self.endings()) < WINDOW)
            self.acknowledged.append(wait_until(lambda number=number: self.try_to_send(number), pause=0.2))

    def try_to_send(self, number):
        """With no answer it cannot know whether the picture arrived, and sends it again under the same key."""
        with suppress(requests.RequestException):
            return self.tablet.upload(sample("fruit"), key=f"picture-{number}")

    def listen(self):
        listener = self.tablet.at(self.nodes[-1].url)
        while not self.over.wait(0.2):
            since = self.heard[-1][1]["seq"] if self.heard else 0
            with suppress(socketio.exceptions.ConnectionError), listener.events(since) as heard:
                while not (self.over.wait(0.1) or heard.closed) or heard:
                    while heard:
                        self.heard.append(heard.pop(0))

    def endings(self):
        return [(name, data["upload"]) for name, data in self.heard if name in ("figure", "failed")]

    def kill(self, moments, rng):
        for moment in moments:
            while len(self.acknowledged) < moment:
                if self.over.wait(0.05):
                    return
            time.sleep(rng.random())
            program = rng.choice([*self.nodes, *(each for each in self.workers if each not in self.nodes)])
            victims = {"server" if program in self.nodes else "supervisor": psutil.Process(program.process.pid)}
            if program in self.workers:
                victims["worker"] = program.worker()
                victims = dict(rng.sample(sorted(victims.items()), rng.choice((1, 2))))
            for victim in victims.values():
                with suppress(psutil.NoSuchProcess):
                    victim.kill()
            self.killed[" and ".join(sorted(victims))] += 1
            if set(victims) != {"worker"}:
                program.process.wait()
                program.start()

    def run(self, uploads, kills, seed):
        rng = random.Random(seed)
        with ThreadPoolExecutor() as threads:
            try:
                listening = threads.submit(self.listen)
                killing = threads.submit(self.kill, sorted(rng.sample(range(1, uploads + 1), kills)), rng)
                self.send(uploads)
                killing.result()
                outcomes = [self.tablet.outcome(upload) for upload in self.acknowledged]
                with suppress(TimeoutError):
                    wait_until(lambda: len(self.endings()) >= uploads)
            finally:
                self.over.set()
            listening.result()
        told = Counter(upload for name, upload in self.endings() if name == "figure")
        return {
            "uploads": len(outcomes),
            "kills": self.killed.total(),
            "lost": sum(not outcome["figures"] for outcome in outcomes),
            "doubled": len(self.nodes[0].figures()) - sum(bool(outcome["figures"]) for outcome in outcomes),
            "not heard once": sum(told[upload] != 1 for upload in self.acknowledged),
        }

    def interrupted(self):
        return sum(data.get("stage") == "queued" for _, data in self.heard) - len(self.acknowledged)


def start(stack, folder, cluster):
    if not cluster:
        server = stack.enter_context(Server(folder))
        return Trial([server], [server])
    env = stack.enter_context(Services()).fresh()
    nodes = [stack.enter_context(Server(folder, "--no-worker", env=env)) for _ in range(2)]
    # Two workers on one machine would otherwise each take every core.
    env = {**env, "OMP_NUM_THREADS": "1"}
    return Trial(nodes, [stack.enter_context(Program(folder, "worker", env=env)) for _ in range(2)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cluster", action="store_true", help="PostgreSQL, Redis, two web nodes and two workers")
    parser.add_argument("--uploads", type=int, default=200)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        trial = start(stack, Path(folder), given.cluster)
        result = trial.run(given.uploads, given.kills, given.seed)
    print(result, f"in {time.monotonic() - started:.0f} s")
    print(f"Killed: {dict(trial.killed)}. Jobs interrupted and queued again: {trial.interrupted()}.")
    return not (result["lost"] or result["doubled"] or result["not heard once"])


if __name__ == "__main__":
    sys.exit(not main())
