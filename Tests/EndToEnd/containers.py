"""Writes the PNG chunks and HEIF boxes that no library at hand will."""

import io
import struct
import zlib

import numpy as np
import pillow_heif


def chunk(name, content):
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def png(samples, *chunks, packed=False):
    """Of an array of rows, columns and 3 or 4 channels, in 8 or 16 bits."""
    height, width, channels = samples.shape
    rows = b"".join(b"\0" + row.astype(samples.dtype.newbyteorder(">")).tobytes() for row in samples)
    data = zlib.compress(rows)[2:-4] if packed else zlib.compress(rows)
    header = struct.pack(">IIBBBBB", width, height, 8 * samples.itemsize, {3: 2, 4: 6}[channels], 0, 0, 0)
    start = chunk(b"CgBI", b"\x50\0\x20\x02") if packed else b""
    halves = chunk(b"IDAT", data[:5]) + chunk(b"IDAT", data[5:])
    return b"\x89PNG\r\n\x1a\n" + start + chunk(b"IHDR", header) + b"".join(chunks) + halves + chunk(b"IEND", b"")


def box(name, *parts):
    return struct.pack(">I", 8 + sum(map(len, parts))) + name + b"".join(parts)


def full_box(name, *parts, version=0, flags=0):
    return box(name, struct.pack(">I", version << 24 | flags), *parts)


def size_box(width, height):
    return full_box(b"ispe", struct.pack(">II", width, height))


def hevc_item(image):
    """The type, coded data and properties of a picture, taken from the file that pillow-heif writes."""
    file = io.BytesIO()
    pillow_heif.from_pillow(image).save(file, quality=95)
    data = file.getvalue()
    start = data.index(b"hvcC") - 4
    configuration = data[start : start + int.from_bytes(data[start : start + 4], "big")]
    return b"hvc1", data[data.index(b"mdat") + 4 :], [configuration, size_box(*image.size)]


def grid_item(columns, rows, width, height, *properties):
    return (
        b"grid",
        struct.pack(">BBBBHH", 0, 0, rows - 1, columns - 1, width, height),
        [size_box(width, height), *properties],
    )


def heif(items, references):
    """Items are numbered from 1, and the first is the picture. A reference is its type, its source and its targets."""
    numbered = list(enumerate(items, 1))
    properties = list(dict.fromkeys(one for _, _, own in items for one in own))
    payloads = list(dict.fromkeys(data for _, data, _ in items))
    start = box(b"ftyp", b"heic\0\0\0\0mif1heic")
    offsets = dict(zip(payloads, np.cumsum([len(start) + 8, *map(len, payloads)]).tolist(), strict=False))
    count = struct.pack(">H", len(items))
    entries = [
        full_box(b"infe", struct.pack(">HH", n, 0), kind, b"\0", version=2, flags=n > 1) for n, (kind, _, _) in numbered
    ]
    places = [struct.pack(">HHHII", n, 0, 1, offsets[data], len(data)) for n, (_, data, _) in numbered]
    links = [
        struct.pack(">HB", n, len(own)) + bytes(properties.index(one) + 1 for one in own) for n, (_, _, own) in numbered
    ]
    ties = [box(kind, struct.pack(f">{2 + len(to)}H", source, len(to), *to)) for kind, source, to in references]
    meta = full_box(
        b"meta",
        full_box(b"hdlr", b"\0\0\0\0pict", bytes(13)),
        full_box(b"pitm", b"\0\1"),
        full_box(b"iinf", count, *entries),
        full_box(b"iloc", b"\x44\0", count, *places),
        full_box(b"iref", *ties),
        box(b"iprp", box(b"ipco", *properties), full_box(b"ipma", b"\0\0", count, *links)),
    )
    return start + box(b"mdat", *payloads) + meta
