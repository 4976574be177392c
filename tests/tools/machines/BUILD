load("//tools/dev/bazel:cc.bzl", "fl_c_library", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

[sh_test(
    name = script[:-len(".sh")],
    size = "medium",
    srcs = [script],
    data = [
        "counter.c",
        "games.sh",
        "//sim/core:framelock_core.h",
        "//tools/cli:framelock",
    ] + (["//tests/tools/machines/rom:link"] if script == "verdict_test.sh" else []),
    deps = ["//tests/support:shell"],
) for script in glob(["*_test.sh"])]

# The tests compile it as a user would. This is for the linter.
fl_c_library(
    name = "counter",
    srcs = ["counter.c"],
    deps = ["//:core"],
)

genrule(
    name = "libcounter",
    srcs = [
        "counter.c",
        "//sim/core:framelock_core.h",
    ],
    outs = ["libcounter.so"],
    cmd = "cc -shared -fPIC -Isim/core -o $@ $(location counter.c)",
)

fl_test(
    name = "run_ahead_test",
    data = [":libcounter"],
    deps = [
        "//tests/support",
        "//tools/machines",
    ],
)

exports_files(["games.sh"])
