load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

PORTABLE_SOURCES = [
    "input_track.cc",
    "keyframes.cc",
    "machine.cc",
    "timeline.cc",
]

PORTABLE_HEADERS = [name[:-len("cc")] + "h" for name in PORTABLE_SOURCES] + [
    "dpad.h",
    "game.h",
    "live_machine.h",
    "setup.h",
]

# This part of the seam plays in real time, and also builds for the browser.
fl_library(
    name = "live",
    srcs = PORTABLE_SOURCES,
    hdrs = PORTABLE_HEADERS,
    deps = [
        "//tools/formats:portable",
        "//tools/gba/emulator",
    ],
)

fl_library(
    name = "seam",
    srcs = glob(
        ["*.cc"],
        exclude = PORTABLE_SOURCES,
    ),
    hdrs = glob(
        ["*.h"],
        exclude = PORTABLE_HEADERS,
    ),
    deps = [
        ":live",
        "//tools/formats",
    ],
)

fl_library(
    name = "rom",
    srcs = glob(["rom/*.cc"]),
    hdrs = glob(["rom/*.h"]),
    deps = [
        ":seam",
        "//tools/gba/symbols",
        "//tools/machines/portable",
    ],
)

# The loader, with the seam and every kind of game.
fl_library(
    name = "machines",
    srcs = glob([
        "built_in/*.cc",
        "core/*.cc",
        "loader/*.cc",
        "program/*.cc",
    ]),
    hdrs = glob([
        "built_in/*.h",
        "core/*.h",
        "loader/*.h",
        "program/*.h",
    ]),
    deps = [
        ":core_protocol",
        ":levels",
        ":rom",
        ":seam",
        "//net/protocol",
        "//tools/machines/core/worker:program",
        "//tools/maps",
    ],
)

fl_library(
    name = "core_protocol",
    hdrs = ["core/protocol.h"],
    deps = ["//sim/core"],
)

fl_library(
    name = "levels",
    srcs = ["levels/built_in.cc"],
    hdrs = ["levels/built_in.h"],
    deps = [
        ":level_texts",
        "//tools/formats:portable",
    ],
)

# For each level, its name on a line, its text and a zero byte.
genrule(
    name = "joined_levels",
    srcs = ["//replays:levels"],
    outs = ["joined_levels.bin"],
    cmd = "for file in $(SRCS); do basename $$file .level; cat $$file; printf '\\0'; done >$@",
)

embedded_files(
    name = "level_texts",
    files = {":joined_levels": "level_texts"},
)
