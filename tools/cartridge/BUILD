load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

PORTABLE_SOURCES = [
    "art/title.cc",
    "cartridge_machine.cc",
    "game_list.cc",
    "rom_writer.cc",
]

PORTABLE_HEADERS = [name[:-len("cc")] + "h" for name in PORTABLE_SOURCES] + [
    "art/art.h",
    "probe_reader.h",
]

# This part writes and runs the ROM with no file, and also builds for the browser.
fl_library(
    name = "portable",
    srcs = PORTABLE_SOURCES,
    hdrs = PORTABLE_HEADERS,
    deps = [
        ":program",
        "//client-gba:format",
        "//net/link",
        "//tools/machines:live",
    ],
)

embedded_files(
    name = "program",
    files = {"//client-gba:program": "gba_program"},
)

# This writes framelock's own ROM with levels and art, runs it, and checks it against the host.
fl_library(
    name = "cartridge",
    srcs = glob(
        ["**/*.cc"],
        exclude = PORTABLE_SOURCES,
    ),
    hdrs = glob(
        ["**/*.h"],
        exclude = PORTABLE_HEADERS,
    ),
    deps = [
        ":portable",
        "//third_party:stb",
        "//third_party:zlib",
        "//tools/verify",
    ],
)
