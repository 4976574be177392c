load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "workbench_test",
    size = "medium",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//tests/support",
        "//tools/search:feel",
        "//tools/search:fuzz",
        "//tools/search:repair",
        "//tools/search:solve",
        "//tools/search:sweep",
    ],
)

[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = ["//tools/cli:framelock"] + data,
    # An unoptimised search is a hundred times slower, and the tutorial's has the usual time limit.
    tags = [] if name == "commands_test" else ["no-asan"],
    deps = ["//tests/support:shell"],
) for name, data in {
    "commands_test": [],
    "levels_test": ["//replays:levels"],
    "tutorial_test": ["//docs:tutorial.md"],
}.items()]

sh_test(
    name = "memory_test",
    size = "medium",
    srcs = ["memory_test.sh"],
    data = [
        "//sim/core:framelock_core.h",
        "//tests/tools/machines:games.sh",
        "//tools/cli:framelock",
    ],
    # ASan takes several times the memory.
    tags = ["no-asan"],
    deps = ["//tests/support:shell"],
)
