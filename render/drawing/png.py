"""Writes indexed PNGs with libdeflate. Pillow's encoder takes a quarter longer to make a file as small."""

import struct

import deflate

from render.drawing.palette import Pixels

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BIT_DEPTH, INDEXED_COLOUR = 8, 3
LEVEL = 1  # level 2 takes half as long again, and saves only 2% of the bytes


def encode_png(scanlines: Pixels, colours: Pixels) -> bytes:
    """Each scanline is a 0, which means that it is not filtered, followed by a row of pixels."""
    height, width = scanlines[:, 1:].shape
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, BIT_DEPTH, INDEXED_COLOUR),
        b"PLTE": colours.tobytes(),
        b"IDAT": bytes(deflate.zlib_compress(scanlines.data, LEVEL)),
        b"IEND": b"",
    }
    parts = [SIGNATURE]
    for kind, body in chunks.items():
        parts += len(body).to_bytes(4), kind, body, deflate.crc32(body, deflate.crc32(kind)).to_bytes(4)
    return b"".join(parts)
