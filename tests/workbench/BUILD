load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "workbench_test",
    size = "medium",
    srcs = glob(["*.cc"]),
    deps = [
        "//tests/support",
        "//tools/workbench:feel",
        "//tools/workbench:fuzz",
        "//tools/workbench:repair",
        "//tools/workbench:solve",
        "//tools/workbench:sweep",
    ],
)

[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = ["//tools/cli:framelock"] + data,
    deps = ["//tests/support:shell"],
) for name, data in {
    "commands_test": [],
    "levels_test": ["//replays:levels"],
    "tutorial_test": ["//docs:tutorial.md"],
}.items()]
