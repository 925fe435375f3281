"""The HTTP API and the page. They need the `serve` extra."""
