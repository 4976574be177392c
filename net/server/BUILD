load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "server_io",
    hdrs = ["server_io.h"],
)

# The rules of the server, with no I/O.
fl_library(
    name = "server",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        ["*.h"],
        exclude = ["server_io.h"],
    ),
    deps = [
        ":server_io",
        "//net/link",
        "//net/protocol",
        "//sim/engine:state_fields",
        "//third_party:fmt",
    ],
)

# All that runs beside the game's thread. It depends on little, since it is also built for TSan.
fl_library(
    name = "threads",
    srcs = glob(["threads/*.cc"]),
    hdrs = glob(["threads/*.h"]),
    deps = [
        ":server_io",
        "//third_party:spdlog",
        "//third_party:threads",
    ],
)

SITE = [
    "shell/datagram_sessions",
    "shell/request",
    "shell/site",
]

# The part of the shell that reads strangers' bytes and does no I/O, so that it can be fuzzed.
fl_library(
    name = "site",
    srcs = [name + ".cc" for name in SITE],
    hdrs = [name + ".h" for name in SITE] + [
        "shell/asio.h",
        "shell/http_limits.h",
        "shell/page_file.h",
    ],
    deps = [
        ":server",
        "//net/secure",
        "//third_party:asio",
        "//third_party:deflate",
    ],
)

fl_library(
    name = "shell",
    srcs = glob(
        ["shell/*.cc"],
        exclude = [name + ".cc" for name in SITE],
    ),
    hdrs = glob(["shell/*.h"]),
    deps = [
        ":server",
        ":site",
        ":threads",
        "//net/secure:streams",
    ],
)
