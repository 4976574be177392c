load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "harness_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//tests/support",
        "//tools/verify",
    ],
)
