load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "import_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//tests/emulator:player",
        "//tools/harness",
        "//tools/import",
    ],
)
