load("//tools/bazel:cc.bzl", "fl_binary")

fl_binary(
    name = "rom_speed",
    srcs = ["rom_speed.cc"],
    args = ["tests/reference"],
    data = ["//tests/reference:files"],
    tags = ["bench"],
    deps = [
        "//tests/emulator:player",
        "//tools/emulator:verify",
    ],
)
