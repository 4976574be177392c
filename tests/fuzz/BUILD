load("//tools/dev/bazel:cc.bzl", "fl_binary", "fl_library", "fl_test")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

exports_files([
    "seeds/cave.ldtk",
    "seeds/hero.aseprite",
])

fl_library(
    name = "targets",
    srcs = [
        "file_targets.cc",
        "gdb_target.cc",
        "link_targets.cc",
        "secure_targets.cc",
        "targets.cc",
        "web_targets.cc",
    ],
    hdrs = ["targets.h"],
    data = glob([
        "finds/*",
        "seeds/*",
    ]) + [
        "//tests/tools/maps:tiled_fixtures",
        "//tests/frozen:files",
    ],
    deps = [
        "//net/server:site",
        "//tests/net/fake",
        "//tests/tools/inspect/debug:fakes",
        "//third_party:zip",
        "//tools/cartridge",
        "//tools/formats",
        "//tools/gba/symbols",
        "//tools/inspect/debug:protocol",
        "//tools/maps",
        "//tools/play/web:browser",
    ],
)

fl_test(
    name = "corpus_test",
    deps = [":targets"],
)

# These two need clang: run them with ./dev fuzz.
fl_binary(
    name = "fuzzer",
    srcs = ["fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":targets"],
)

sh_binary(
    name = "campaign",
    srcs = ["campaign.sh"],
    data = [":fuzzer"],
    tags = ["manual"],
)
