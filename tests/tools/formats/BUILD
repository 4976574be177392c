load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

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
        "//tools/verify",
    ],
)

fl_test(
    name = "round_trip_test",
    deps = [
        "//tests/support",
        "//tests/support:properties",
    ],
)
