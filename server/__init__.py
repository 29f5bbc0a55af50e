"""The command line, the web app, storage and jobs."""
