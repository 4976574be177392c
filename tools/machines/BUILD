load("//tools/bazel:cc.bzl", "fl_library")

fl_library(
    name = "seam",
    srcs = [
        "game.cc",
        "live_machine.cc",
        "machine.cc",
        "playhead.cc",
        "stored_key.cc",
    ],
    hdrs = [
        "dpad.h",
        "game.h",
        "game_source.h",
        "live_machine.h",
        "machine.h",
        "playhead.h",
        "stored_key.h",
    ],
    visibility = [":__subpackages__"],
    deps = ["//tools/formats"],
)

# The seam with every kind of game below it.
fl_library(
    name = "machines",
    srcs = ["loader.cc"],
    hdrs = ["loader.h"],
    visibility = [
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":seam",
        "//tools/machines/built_in",
        "//tools/machines/core",
        "//tools/machines/platformer",
        "//tools/machines/program",
        "//tools/machines/rom",
    ],
)
