load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

[sh_test(
    name = script[:-len(".sh")],
    size = "medium",
    srcs = [script],
    data = [
        "caps.sh",
        "suite.sh",
        "//tests/tools/maps:tiled_fixtures",
        "//tests/frozen:files",
        "//tools/cli:framelock",
        "//tools/cli/starter:libhop.so",
        "//tools/cli/starter:origin.sh",
    ] + (["//tests/tools/machines/rom:walker-O2"] if script in ["game_limits_test.sh", "rom_test.sh"] else []),
    deps = ["//tests/support:shell"],
) for script in glob(
    ["*_test.sh"],
    exclude = [
        "gba_test.sh",
        "portable_test.sh",
        "smoke_test.sh",
    ],
)]

sh_test(
    name = "portable_test",
    size = "small",
    srcs = ["portable_test.sh"],
    data = [
        "//tools/cli:framelock",
        "//tools/cli/server:framelock-server",
    ],
    deps = ["//tests/support:shell"],
)

sh_test(
    name = "gba_test",
    size = "medium",
    srcs = ["gba_test.sh"],
    data = [
        "//replays:files",
        "//tests/reference:files",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = ["//tests/support:shell"],
)

sh_test(
    name = "smoke_test",
    size = "medium",
    srcs = ["smoke_test.sh"],
    data = [
        "//tests/tools/machines/rom:walker-O2",
        "//tools/cli/gba:framelock-gba",
    ],
    tags = ["sanitized"],
    deps = ["//tests/net:serving"],
)
