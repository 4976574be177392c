load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

sh_library(
    name = "players",
    srcs = [
        "player.js",
        "programs.js",
    ],
    data = [
        "//replays:levels",
        "//tests/tools/machines/rom:link",
        "//tests/tools/machines/rom:walker-O2",
        "//tools/cli:framelock",
        "//tools/cli/gba:framelock-gba",
        "//tools/cli/server:framelock-server",
    ],
    deps = ["//tests/tools/verify/report/html:browser"],
)

sh_test(
    name = "page_test",
    size = "medium",
    timeout = "long",
    srcs = ["page_test.sh"],
    data = glob(["*cases.js"]) + ["page_test.js"],
    shard_count = 2,
    deps = [":players"],
)

sh_test(
    name = "sound_buffer_test",
    size = "small",
    srcs = ["sound_buffer_test.sh"],
    data = [
        "sound_buffer_test.js",
        "//tools/play/web:page",
    ],
)
