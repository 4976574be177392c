load("@framelock//:defs.bzl", "replay_test")

genrule(
    name = "hill_pack",
    srcs = [
        "hill.level",
        "tuning.toml",
        # Under `tools`, Bazel would build it a second time.
        "@framelock",
    ],
    outs = ["hill.pack"],
    cmd = "$(location @framelock//:framelock) pack $(location hill.level) " +
          "--tuning $(location tuning.toml) -o $@",
)

cc_binary(
    name = "bot",
    srcs = ["bot.cc"],
    deps = ["@framelock//sim"],
)

sh_test(
    name = "bot_wins",
    size = "small",
    srcs = [":bot"],
    args = ["$(rootpath hill.pack)"],
    data = ["hill.pack"],
)

# One test for each replay, so that a cache runs only those that a change touches.
[replay_test(
    name = replay[:-len(".replay")],
    srcs = [replay],
    data = [
        "hill.level",
        "tuning.toml",
    ],
) for replay in glob(["replays/*.replay"])]
