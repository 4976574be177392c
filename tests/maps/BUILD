load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "maps_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = glob(["samples/*"]) + [
        "//tests/formats:tiled_fixtures",
        "//tests/fuzz:seeds/cave.ldtk",
    ],
    deps = [
        "//tests/support",
        "//tools/formats/maps",
    ],
)
