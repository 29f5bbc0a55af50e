"""The HTTP API, one blueprint to a concern."""
