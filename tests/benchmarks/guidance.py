"""Times guidance for one 640 by 480 camera frame through the socket, alone and while a long PDF is being read.

python tests/benchmarks/guidance.py
"""

import sys

from timing import report, seconds, serving

# isort: split
from clients import camera_frame, document, sample

LIMIT_SECONDS = 0.2
FRAMES = 60


def main():
    frames = [camera_frame(sample(name)) for name in ("rainfall", "fruit", "heights")] * (FRAMES // 3)
    with serving() as server, server.pair().events() as camera:

        def aim(jpeg):
            assert camera.client.call("aim", {"jpeg": jpeg})["advice"], "a frame was dropped"

        alone = [seconds(aim, frame) for frame in frames]
        upload = server.upload(document(*[sample("rainfall")] * 60))
        beside = [seconds(aim, frame) for frame in frames]
        assert server.status(upload)["state"] != "done", "the PDF was too short"
    return all([report("idle server", alone, LIMIT_SECONDS), report("while a PDF is read", beside, LIMIT_SECONDS)])


if __name__ == "__main__":
    sys.exit(not main())
