load("//tools/dev/bazel:cc.bzl", "fl_binary", "fl_library")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# What the three programs share.
fl_library(
    name = "command",
    srcs = [
        "command.cc",
        "manual.cc",
        "manual.h",
    ],
    hdrs = ["command.h"],
    # CLI11 is slow to optimise, and runs once.
    copts = ["-Os"],
    deps = [
        "//third_party:cli11",
        "//tools/base",
        "//tools/gba/emulator:interface",
    ],
)

fl_library(
    name = "options",
    srcs = [
        "options.cc",
        "output_kinds.cc",
        "output_kinds.h",
        "outputs.cc",
        "replay_output.cc",
        "suite_options.cc",
    ],
    hdrs = [
        "options.h",
        "outputs.h",
        "replay_output.h",
        "suite_options.h",
    ],
    deps = [
        ":command",
        "//third_party:json",
        "//tools/base",
        "//tools/machines",
        "//tools/verify",
        "//tools/verify/report",
    ],
)

fl_library(
    name = "rom_suite_commands",
    srcs = [
        "commands.h",
        "coverage_command.cc",
        "profile_command.cc",
        "rom_suite_options.cc",
        "rom_suite_options.h",
        "search/budget_options.h",
        "search/grow_options.cc",
        "search/grow_options.h",
    ],
    deps = [
        ":options",
        "//tools/inspect/coverage",
        "//tools/inspect/profile",
    ],
)

fl_binary(
    name = "framelock",
    srcs = [
        "commands.h",
        "main.cc",
    ] + glob(
        [
            "*_command.cc",
            "*_commands.cc",
            "search/*",
        ],
        exclude = [
            "coverage_command.cc",
            "profile_command.cc",
            "search/grow_options.*",
        ],
    ),
    visibility = ["//visibility:public"],
    deps = [
        ":command",
        ":options",
        ":rom_suite_commands",
        "//tools/cli/starter",
        "//tools/inspect",
        "//tools/inspect/debug",
        "//tools/inspect/why",
        "//tools/verify/review",
        "//third_party:static_runtime",
    ],
)
