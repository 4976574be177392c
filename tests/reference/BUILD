load("//:defs.bzl", "replay_test")

filegroup(
    name = "files",
    srcs = glob(["**"]),
    visibility = [
        "//tests:__subpackages__",
        "//tools/bench:__subpackages__",
    ],
)

replay_test(
    name = "reference",
    srcs = glob(["*/*.replay"]),
    data = [":files"],
)
