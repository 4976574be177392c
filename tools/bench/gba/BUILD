load("//tools/bazel:cc.bzl", "fl_binary")

fl_binary(
    name = "rom_speed",
    srcs = ["rom_speed.cc"],
    args = [
        "replays",
        "tests/reference",
    ],
    data = [
        "//replays:files",
        "//tests/reference:files",
    ],
    tags = ["bench"],
    deps = [
        "//tests/emulator:player",
        "//tools/emulator:verify",
    ],
)
