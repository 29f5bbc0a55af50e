"""Where the server listens, under which names, and with which certificate."""
