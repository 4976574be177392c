load("//:defs.bzl", "replay_test")

package(default_visibility = ["//:__subpackages__"])

# These are built into the ROM.
filegroup(
    name = "levels",
    srcs = glob(["levels/**/*.level"]),
)

filegroup(
    name = "files",
    srcs = glob(["*/**"]),
)

replay_test(
    name = "replays",
    srcs = glob([
        "**/*.match",
        "**/*.replay",
    ]),
    data = glob([
        "**/*.level",
        "**/*.toml",
    ]),
    shard_count = 2,
)
