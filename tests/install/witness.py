"""Starts with every Python process of the installed copy, and logs what it opens and reaches."""

import os
import sys

LOG = os.open(os.environ["WITNESS_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
ADDRESS_ARGUMENT = {"socket.connect": 1, "socket.sendto": 1, "socket.getaddrinfo": 0, "socket.gethostbyname": 0}


def witness(event, arguments):
    if event == "open" and isinstance(arguments[0], str | os.PathLike):
        os.write(LOG, f"open\t{os.path.abspath(arguments[0])}\n".encode())
    elif event in ADDRESS_ARGUMENT:
        address = arguments[ADDRESS_ARGUMENT[event]]
        os.write(LOG, f"reach\t{address[0] if isinstance(address, tuple) else address}\n".encode())


sys.addaudithook(witness)
