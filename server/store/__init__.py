"""The database. Each function here takes a session and is one step of a transaction: see `Database`."""
