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
    data = glob(["v*/*/*"]) + [
        ":files",
        ":lift",
        ":tide",
    ],
    deps = [
        "//net/protocol",
        "//tests/support",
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
        "//net/protocol:definitions",
    ],
    deps = ["//tests/support:shell"],
)
