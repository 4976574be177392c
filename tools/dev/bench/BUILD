load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

sh_library(
    name = "support",
    srcs = ["support.sh"],
)
