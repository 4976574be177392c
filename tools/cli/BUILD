load("//tools/bazel:cc.bzl", "fl_binary", "fl_library")

package(default_visibility = ["//tools/cli:__subpackages__"])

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
        "//tools/emulator:version",
        "//tools/formats:base",
    ],
)

fl_library(
    name = "options",
    srcs = [
        "options.cc",
        "output_kind.cc",
        "output_kind.h",
        "outputs.cc",
        "replay_output.cc",
        "set_option.cc",
        "suite_options.cc",
    ],
    hdrs = [
        "options.h",
        "outputs.h",
        "replay_output.h",
        "set_option.h",
        "suite_options.h",
    ],
    deps = [
        ":command",
        "//third_party:json",
        "//tools/formats:backup",
        "//tools/harness",
        "//tools/levels",
        "//tools/report",
    ],
)

fl_binary(
    name = "framelock",
    srcs = [
        "commands.h",
        "main.cc",
    ] + glob([
        "*_command.cc",
        "*_commands.cc",
    ]),
    visibility = ["//visibility:public"],
    deps = [
        ":command",
        ":options",
        "//tools/cli/import",
        "//tools/cli/workbench",
        "//tools/harness",
        "//tools/report",
        "//tools/report/html",
        "//tools/review",
        "//tools/starter",
        "//tools/watches",
        "//tools/workbench:check",
        "//third_party:static_runtime",
    ],
)
