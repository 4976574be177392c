load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "import_test",
    size = "medium",
    srcs = glob(["*_test.cc"]) + ["replayed.h"],
    deps = [
        "//net/protocol:match",
        "//tests/client-gba:player",
        "//third_party:zip",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/verify",
        "//tools/verify/import",
    ],
)

sh_test(
    name = "command_test",
    size = "small",
    srcs = ["command_test.sh"],
    data = glob(["version1/*"]) + ["//tools/cli:framelock"],
    deps = ["//tests/support:shell"],
)
