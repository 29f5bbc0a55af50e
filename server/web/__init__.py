"""The Flask app. It loads no network and decodes no picture."""
