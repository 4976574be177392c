load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "import_test",
    size = "medium",
    srcs = glob(["*_test.cc"]) + ["replayed.h"],
    deps = [
        "//net/protocol:match",
        "//tests/emulator:player",
        "//third_party:zip",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/harness",
        "//tools/import",
    ],
)

sh_test(
    name = "command_test",
    size = "small",
    srcs = ["command_test.sh"],
    data = glob(["version1/*"]) + ["//tools/cli:framelock"],
    deps = ["//tests/support:shell"],
)
