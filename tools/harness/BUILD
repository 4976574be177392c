load("//tools/bazel:cc.bzl", "fl_library")
load("//tools/bazel:embed.bzl", "embedded_files")

package(default_visibility = [
    "//:outermost",
    "//tools/crosscheck:__pkg__",
    "//tools/report:__subpackages__",
    "//tools/workbench:__pkg__",
])

fl_library(
    name = "harness",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":starter_files",
        "//third_party:threads",
        "//tools/formats",
    ],
)

embedded_files(
    name = "starter_files",
    files = {
        "starter/gap.level": "starter_level",
        "starter/gap.replay": "starter_gap_replay",
        "starter/jump.replay": "starter_jump_replay",
        "starter/tuning.toml": "starter_tuning",
        "starter/workflow.yml": "starter_workflow",
    },
    visibility = ["//visibility:private"],
)
