load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

PORTABLE_SOURCES = [
    "buttons.cc",
    "cell.cc",
    "column.cc",
    "condition.cc",
    "key.cc",
    "level.cc",
    "owned_pack.cc",
    "provenance.cc",
    "replay.cc",
    "replay_draft.cc",
    "replay_head.cc",
    "replay_text.cc",
    "stretch.cc",
    "tuning.cc",
]

PORTABLE_HEADERS = [name[:-len("cc")] + "h" for name in PORTABLE_SOURCES] + [
    "game_rules.h",
    "wins.h",
]

# This part opens no file, and also builds for the browser.
fl_library(
    name = "portable",
    srcs = PORTABLE_SOURCES,
    hdrs = PORTABLE_HEADERS,
    deps = [
        "//sim",
        "//sim/core",
        "//sim/engine:state_fields",
        "//tools/base:portable",
    ],
)

# The files that users write and keep.
fl_library(
    name = "formats",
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
        "//sim/log",
        "//third_party:md",
        "//third_party:minizip",
        "//third_party:toml",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/base",
    ],
)
