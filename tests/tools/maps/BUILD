load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "maps_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = glob(["samples/*"]) + [
        ":tiled_fixtures",
        "//tests/fuzz:seeds/cave.ldtk",
    ],
    deps = [
        "//tests/support",
        "//tools/maps",
    ],
)

filegroup(
    name = "tiled_fixtures",
    srcs = glob(["tiled/*"]),
)
