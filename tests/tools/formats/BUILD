load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "formats_test",
    size = "medium",
    srcs = glob(["*.cc"]),
    deps = [
        "//tests/support",
        "//tests/support:properties",
        "//tools/verify",
    ],
)
