load("//tools/dev/bazel:cc.bzl", "fl_binary")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_binary(
    name = "ticks",
    srcs = ["ticks.cc"],
    deps = [
        "//tests/support",
        "//third_party:benchmark",
    ],
)

sh_binary(
    name = "core",
    srcs = ["core.sh"],
    data = [":ticks"],
    tags = ["bench"],
)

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
    "own_game",
    "scaling",
    "verify",
]]
