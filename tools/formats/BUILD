load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//tests:__subpackages__",
    "//tools:__subpackages__",
])

# Errors, files and text.
fl_library(
    name = "base",
    srcs = [
        "error.cc",
        "file.cc",
        "line_reader.cc",
        "text.cc",
    ],
    hdrs = [
        "error.h",
        "file.h",
        "line_reader.h",
        "text.h",
    ],
    deps = ["//third_party:fmt"],
)

fl_library(
    name = "level",
    srcs = ["level.cc"],
    hdrs = ["level.h"],
    deps = [
        ":base",
        "//sim",
    ],
)

fl_library(
    name = "tuning",
    srcs = [
        "key.cc",
        "tuning.cc",
    ],
    hdrs = [
        "key.h",
        "tuning.h",
    ],
    deps = [
        ":base",
        "//sim",
        "//third_party:toml",
    ],
)

fl_library(
    name = "pack",
    srcs = ["owned_pack.cc"],
    hdrs = ["owned_pack.h"],
    deps = [
        ":level",
        ":tuning",
        "//tools/formats/tiled",
    ],
)

fl_library(
    name = "trace",
    srcs = [
        "column.cc",
        "condition.cc",
        "provenance.cc",
        "trace_reader.cc",
        "trace_writer.cc",
    ],
    hdrs = [
        "column.h",
        "condition.h",
        "provenance.h",
        "trace_reader.h",
        "trace_writer.h",
    ],
    deps = [
        ":base",
        ":tuning",
        "//sim:internal",
    ],
)

# What a replay is, whatever file it came from.
fl_library(
    name = "replay",
    srcs = ["replay.cc"],
    hdrs = ["replay.h"],
    deps = [
        ":pack",
        ":trace",
    ],
)

fl_library(
    name = "formats",
    srcs = [
        "load_replay.cc",
        "replay_text.cc",
        "replay_writer.cc",
    ],
    hdrs = [
        "load_replay.h",
        "replay_text.h",
        "replay_writer.h",
    ],
    deps = [
        ":replay",
        "//tools/formats/match",
    ],
)
