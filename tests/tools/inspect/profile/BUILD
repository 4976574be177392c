load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

sh_test(
    name = "profile_test",
    size = "medium",
    srcs = ["profile_test.sh"],
    data = ["//tests/tools/inspect/suite:games"],
    deps = ["//tests/support:shell"],
)
