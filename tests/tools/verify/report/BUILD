load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "report_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//tests/support",
        "//tools/verify/report/gif",
        "//tools/verify/report/html",
    ],
)
