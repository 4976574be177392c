load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

[sh_binary(
    name = name,
    srcs = [name + ".sh"],
    data = [
        "//replays:levels",
        "//tools/cli:framelock",
    ],
    tags = ["bench"],
    deps = ["//tools/dev/bench:support"],
) for name in [
    "checks",
    "review",
]]
