"""Socket.IO: what clients are told as it happens."""
