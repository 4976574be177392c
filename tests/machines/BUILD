load("//tools/bazel:cc.bzl", "fl_c_library")

[sh_test(
    name = script[:-len(".sh")],
    size = "medium",
    srcs = [script],
    data = [
        "counter.c",
        "games.sh",
        "//sim/core:framelock_core.h",
        "//tools/cli:framelock",
    ] + (["//tests/rom:link"] if script == "verdict_test.sh" else []),
    deps = ["//tests/support:shell"],
) for script in glob(["*_test.sh"])]

# The tests compile it as a user would. This is for the linter.
fl_c_library(
    name = "counter",
    srcs = ["counter.c"],
    deps = ["//:core"],
)

exports_files(["games.sh"])
