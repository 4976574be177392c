load("//tools/dev/bazel:cross.bzl", "gba_files")
load("//tools/dev/bazel:cc.bzl", "fl_binary", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

gba_files(
    name = "core_for_gba",
    srcs = ["//sim:internal"],
)

fl_test(
    name = "sim_test",
    size = "medium",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//tests/support",
        "//tests/support:properties",
    ],
)

sh_test(
    name = "freestanding_test",
    size = "small",
    srcs = ["freestanding_test.sh"],
    args = ["$(rootpath :core_for_gba)"],
    data = [":core_for_gba"],
)

sh_test(
    name = "compilers_test",
    size = "large",
    srcs = ["compilers_test.sh"],
    data = [
        "extremes.cc",
        "//sim:sources",
    ],
)

# compilers_test compiles it in its own ways. This target is for the linter.
fl_binary(
    name = "extremes",
    srcs = ["extremes.cc"],
    deps = ["//sim"],
)
