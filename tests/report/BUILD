load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "report_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//tests/support",
        "//tools/report/gif",
        "//tools/report/html",
    ],
)
