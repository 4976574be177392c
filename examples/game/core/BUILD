load("@framelock//:defs.bzl", "replay_test")

cc_binary(
    name = "libfall.so",
    srcs = ["fall.c"],
    linkshared = True,
    deps = ["@framelock//:core"],
)

replay_test(
    name = "fall",
    srcs = ["fall.replay"],
    data = [
        "game.toml",
        ":libfall.so",
    ],
)
