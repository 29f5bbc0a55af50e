"""Reading uploads: `supervisor` keeps a `process` running, which the `queue` wakes to do `tasks`."""
