load("//tools/bazel:cc.bzl", "fl_test")

filegroup(
    name = "files",
    srcs = glob(["v*/*"]),
    visibility = ["//tests:__subpackages__"],
)

# As a user builds one, with none of our flags.
genrule(
    name = "lift",
    srcs = ["v1/games/lift.c"],
    outs = ["v1/games/liblift.so"],
    cmd = "cc -shared -fPIC -o $@ $<",
)

fl_test(
    name = "frozen_test",
    data = glob(["v*/*/*"]) + [
        ":files",
        ":lift",
    ],
    deps = [
        "//net/protocol",
        "//tests/support",
        "//tools/harness",
        "//tools/import",
        "//tools/workbench:check",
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
