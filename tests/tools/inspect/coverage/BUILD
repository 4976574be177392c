load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

sh_test(
    name = "coverage_test",
    size = "medium",
    srcs = ["coverage_test.sh"],
    data = [
        "hop_on_host.c",
        "//tests/tools/inspect/suite:games",
        "//tests/tools/machines/rust:walls.elf",
    ],
    deps = ["//tests/support:shell"],
)
