"""Reads a picture golden with no help from framelock, and saves it again in other forms."""

import struct
import sys
import zlib

ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def read(path):
    """Returns rows of RGB triples, from a PNG with a palette and no filter."""
    data = open(path, "rb").read()
    chunks, at = {}, 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    width, height = struct.unpack(">II", chunks[b"IHDR"][:8])
    raw, palette = zlib.decompress(chunks[b"IDAT"]), chunks[b"PLTE"]
    rows = [raw[y * (width + 1) + 1:(y + 1) * (width + 1)] for y in range(height)]
    return [[palette[3 * i:3 * i + 3] for i in row] for row in rows]


def write(path, rows, deep=False, interlaced=False):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(
            ">I", zlib.crc32(kind + body))

    def pixel(rgb):
        return bytes(c for c in rgb + b"\xff" for _ in range(2)) if deep else rgb

    passes = ADAM7 if interlaced else [(0, 0, 1, 1)]
    raw = b"".join(b"\0" + b"".join(map(pixel, row[x::dx]))
                   for x, y, dx, dy in passes for row in rows[y::dy])
    head = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 16 if deep else 8, 6 if deep else 2,
                       0, 0, interlaced)
    with open(path, "wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"gAMA", b"\0\1\x86\xa0") +
                   chunk(b"IDAT", zlib.compress(raw)) + chunk(b"IEND", b""))


def main(command, path, *numbers):
    rows = read(path)
    if command == "size":
        print(len(rows[0]), len(rows))
    elif command == "pixel":
        print(rows[int(numbers[1])][int(numbers[0])].hex())
    elif command == "crop":
        write(path, [row[:int(numbers[0])] for row in rows[:int(numbers[1])]])
    else:
        write(path, rows, deep=command == "deep", interlaced=command == "interlaced")


main(*sys.argv[1:])
