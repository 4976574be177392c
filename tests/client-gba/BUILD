load("//tools/bazel:cc.bzl", "fl_test")

fl_test(
    name = "rom_test",
    size = "medium",
    srcs = glob(["*.cc"]),
    deps = ["//tests/emulator:player"],
)
