load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

filegroup(
    name = "files",
    srcs = glob(["v*/*"]),
)

# As a user builds one, with none of our flags.
[genrule(
    name = name,
    srcs = ["%s/games/%s.c" % (version, name)],
    outs = ["%s/games/lib%s.so" % (version, name)],
    cmd = "cc -shared -fPIC -o $@ $<",
) for version, name in [
    ("v1", "lift"),
    ("v2", "tide"),
]]

fl_test(
    name = "frozen_test",
    srcs = glob(["*_test.cc"]),
    data = glob(["v*/*/*"]) + [
        ":files",
        ":lift",
        ":tide",
    ],
    deps = [
        "//client-gba:format",
        "//net/protocol",
        "//net/secure",
        "//tests/support",
        "//tools/play/web:web_game",
        "//tools/search",
        "//tools/verify",
    ],
)

sh_test(
    name = "messages_test",
    size = "small",
    srcs = ["messages_test.sh"],
    data = [
        "v2/messages.txt",
        "v3/messages.txt",
        "//net/protocol:definitions",
    ],
    deps = ["//tests/support:shell"],
)

sh_test(
    name = "server_state_test",
    size = "small",
    srcs = ["server_state_test.sh"],
    data = ["v3/state/server.pem"],
    deps = ["//tests/net:serving"],
)

sh_test(
    name = "page_test",
    size = "medium",
    srcs = ["page_test.sh"],
    data = glob([
        "v3/page/*",
        "v3/rom_site/*",
    ]) + ["page_test.js"],
    deps = ["//tests/tools/play/web/page:players"],
)
