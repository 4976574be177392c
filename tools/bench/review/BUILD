[sh_binary(
    name = name,
    srcs = [name + ".sh"],
    data = [
        "//replays:levels",
        "//tools/cli:framelock",
    ],
    tags = ["bench"],
    deps = ["//tools/bench:support"],
) for name in [
    "checks",
    "review",
]]
