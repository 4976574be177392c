load("//:defs.bzl", "replay_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

filegroup(
    name = "files",
    srcs = glob(["**"]),
)

replay_test(
    name = "reference",
    srcs = glob(["*/*.replay"]),
    data = [":files"],
)
