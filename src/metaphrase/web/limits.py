"""The sizes past which the server refuses work. Together they bound its memory."""

BODY_BYTES = 2 * 2**20
"""A long novel, of about 350,000 words."""
BATCH_TEXTS = 10_000
OPEN_REQUESTS = 256
"""Requests that are being received, are waiting or are being analyzed."""
OPEN_BYTES = 8 * BODY_BYTES
"""The bodies of the open long requests, in all."""
SHORT_BYTES = 2**15
"""Longer requests take turns on a thread of their own, so that a sentence never waits for a novel."""
RECEIVE_SECONDS = 60
