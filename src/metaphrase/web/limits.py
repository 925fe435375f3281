"""The sizes past which the server refuses work. Together they bound its memory."""

BODY_BYTES = 2 * 2**20
"""A long novel, of about 350,000 words."""
FILE_BYTES = 8 * BODY_BYTES
"""A file that the page opens. Word and PDF files hold pictures and fonts beside their text."""
UNPACKED_BYTES = 4 * FILE_BYTES
BATCH_TEXTS = 10_000
OPEN_REQUESTS = 256
"""Requests that are being received, are waiting or are being analyzed."""
OPEN_BYTES = 8 * BODY_BYTES
"""The bodies of the open long requests, in all."""
SHORT_BYTES = 2**15
"""Longer requests take turns on a thread of their own, so that a sentence never waits for a novel."""
PART_CHARACTERS = 2**13
"""A longer text is analyzed in parts of about this size, so that the work can be shown and stopped."""
RECEIVE_SECONDS = 60
