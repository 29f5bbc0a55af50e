"""On a worker's PYTHONPATH, this stands in for a recognizer that certain files break.

The real one cannot be made to crash or hang. Leaving its libraries out also makes each of the restarts quick.
"""

import ctypes
import resource
import sys
from types import SimpleNamespace


def load_picture(data, _page):
    import numpy

    match data.rstrip(b"\0"):
        case b"raise":
            raise IndexError
        case b"crash":
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            ctypes.string_at(0)
        case b"swell":
            ballast = b"x" * 300_000_000  # noqa: F841
            ctypes.PyDLL(None).pause()
        case b"hang":
            # Holding the interpreter's lock, so that no thread of the worker can notice.
            ctypes.PyDLL(None).pause()
    return numpy.zeros((8, 8, 3), "uint8")


def recognize(*_):
    from touchplot.recognizer.chart import Axis, Chart

    axis = Axis(scale="linear", range=(0, 1))
    return [Chart(kind="line", x_axis=axis, y_axis=axis, series=[])]


if "touchplot.server.worker.process" in sys.orig_argv:
    sys.modules["touchplot.recognizer.load"] = SimpleNamespace(load_picture=load_picture, count_pages=lambda _: 1)
    sys.modules["touchplot.recognizer.by_hand"] = SimpleNamespace(look_within=None, read_within=None, trace_line=None)
    sys.modules["touchplot.recognizer.models"] = SimpleNamespace(Models=object, load_models=lambda *_: None)
    sys.modules["touchplot.recognizer.pipeline"] = SimpleNamespace(recognize=recognize)
