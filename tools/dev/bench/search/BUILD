load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

[sh_binary(
    name = name,
    srcs = [name + ".sh"],
    data = ["//tools/cli:framelock"] + data,
    tags = ["bench"],
    deps = ["//tools/dev/bench:support"],
) for name, data in {
    "report": [
        "//replays:levels",
        "//tests/tools/verify/report/html:browser",
    ],
    "solve": ["//replays:levels"],
    "sweep": ["//replays:files"],
}.items()]
