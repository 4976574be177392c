load("//tools/bazel:cc.bzl", "fl_test")

sh_library(
    name = "browser",
    srcs = [
        "browser.js",
        "browser.sh",
    ],
    visibility = ["//tools/bench:__subpackages__"],
)

sh_test(
    name = "page_test",
    size = "medium",
    srcs = ["page_test.sh"],
    data = ["//tools/cli:framelock"],
    deps = [
        ":browser",
        "//tests/support:shell",
    ],
)

fl_test(
    name = "drawing_test",
    deps = [
        "//tests/support",
        "//tools/report/gif",
        "//tools/report/html",
    ],
)
