load("//tools/dev/bazel:cross.bzl", "gba_files")
load("//tools/dev/bazel:cc.bzl", "fl_binary", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

gba_files(
    name = "link_for_gba",
    srcs = ["//net/link"],
)

SOCKET_TESTS = [
    "secure_test.cc",
    "site_test.cc",
    "sockets_test.cc",
]

fl_test(
    name = "net_test",
    size = "medium",
    srcs = glob(
        [
            "*.h",
            "*_test.cc",
        ],
        exclude = [
            "relay.h",
            "threads_test.cc",
        ] + SOCKET_TESTS,
    ),
    deps = [
        "//net/server:threads",
        "//tests/net/fake",
        "//tools/machines",
    ],
)

fl_test(
    name = "shell_test",
    srcs = SOCKET_TESTS,
    deps = [
        "//net/client:shell",
        "//net/server:shell",
        "//tests/support",
        "//third_party:zlib",
    ],
)

# `./dev lint` also runs it under TSan.
fl_test(
    name = "threads_test",
    deps = ["//net/server:threads"],
)

# For a longer run, or one seed: bazel run //tests/net:trials -- FIRST_SEED COUNT
fl_binary(
    name = "trials",
    srcs = ["trials.cc"],
    deps = ["//tests/net/fake"],
)

[sh_test(
    name = "trials_from_%d" % first,
    size = "small",
    srcs = [":trials"],
    args = [
        str(first),
        "50",
    ],
    tags = ["sanitized"] if first == 1 else [],
) for first in range(1, 200, 50)]

# A player without a ROM, for tests of the server that need no emulator.
fl_binary(
    name = "bot",
    srcs = ["bot.cc"],
    deps = [
        "//net/client:shell",
        "//tests/net/fake",
    ],
)

[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = [":bot"],
    deps = [":serving"],
) for name in [
    "certificates_test",
    "server_memory_test",
    "server_program_test",
]]

sh_test(
    name = "encryption_test",
    size = "medium",
    srcs = ["encryption_test.sh"],
    data = [
        ":bot",
        ":meddler",
        "//tests/tools/machines/rom:link",
        "//tools/cli/gba:framelock-gba",
    ],
    deps = [":serving"],
)

sh_library(
    name = "serving",
    srcs = ["serving.sh"],
    data = [
        "//tools/cli:framelock",
        "//tools/cli/server:framelock-server",
    ],
    deps = ["//tests/support:shell"],
)

[fl_binary(
    name = name,
    srcs = [
        name + ".cc",
        "relay.h",
    ],
    deps = [
        "//net/server:shell",
        "//tests/net/fake",
    ],
) for name in [
    "lossy_proxy",
    "meddler",
]]
