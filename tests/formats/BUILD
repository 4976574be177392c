load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "formats_test",
    srcs = [
        "column_test.cc",
        "game_file_test.cc",
        "level_test.cc",
        "replay_test.cc",
        "trace_test.cc",
        "tuning_test.cc",
    ],
    deps = [
        "//tests/support",
        "//tools/harness",
    ],
)

fl_test(
    name = "round_trip_test",
    deps = [
        "//tests/support",
        "//tests/support:properties",
    ],
)

filegroup(
    name = "tiled_fixtures",
    srcs = glob(["tiled/*"]),
    visibility = ["//tests:__subpackages__"],
)
