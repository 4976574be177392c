load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "seam",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//tools/formats",
        "//tools/gba/emulator",
    ],
)

fl_library(
    name = "rom",
    srcs = glob(["rom/*.cc"]),
    hdrs = glob(["rom/*.h"]),
    deps = [
        ":seam",
        "//tools/gba/symbols",
    ],
)

# The loader, with the seam and every kind of game.
fl_library(
    name = "machines",
    srcs = glob([
        "built_in/*.cc",
        "core/*.cc",
        "levels/*.cc",
        "loader/*.cc",
        "program/*.cc",
    ]),
    hdrs = glob([
        "built_in/*.h",
        "core/*.h",
        "levels/*.h",
        "loader/*.h",
        "program/*.h",
    ]),
    deps = [
        ":core_protocol",
        ":level_texts",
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
