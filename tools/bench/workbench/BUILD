[sh_binary(
    name = name,
    srcs = [name + ".sh"],
    data = ["//tools/cli:framelock"] + data,
    tags = ["bench"],
    deps = ["//tools/bench:support"],
) for name, data in {
    "report": [
        "//replays:levels",
        "//tests/report/html:browser",
    ],
    "solve": ["//replays:levels"],
    "sweep": ["//replays:files"],
}.items()]
