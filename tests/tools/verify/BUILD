load("//tools/dev/bazel:cc.bzl", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_test(
    name = "verify_test",
    size = "medium",
    srcs = glob([
        "**/*.cc",
        "**/*.h",
    ]),
    deps = [
        "//tests/client-gba:player",
        "//third_party:zip",
        "//third_party:zlib",
        "//third_party:zstd",
        "//tools/verify/report",
    ],
)

sh_test(
    name = "import_command_test",
    size = "small",
    srcs = ["import/command_test.sh"],
    data = glob(["import/version1/*"]) + ["//tools/cli:framelock"],
    deps = ["//tests/support:shell"],
)
