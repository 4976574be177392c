load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "harness_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//tests/support",
        "//tools/harness",
    ],
)
