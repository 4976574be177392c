load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "art_test",
    size = "medium",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//tests/emulator:player",
        "//tests/platformer:crowd",
        "//third_party:stb",
        "//third_party:zlib",
        "//tools/art",
        "//tools/live",
    ],
)

sh_test(
    name = "commands_test",
    size = "medium",
    srcs = ["commands_test.sh"],
    data = [
        "//tests/fuzz:seeds/hero.aseprite",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/support:shell"],
)
