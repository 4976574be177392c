load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

exports_files(["cases.js"])

sh_library(
    name = "browser",
    srcs = [
        "browser.js",
        "open_time.js",
    ],
)

sh_test(
    name = "page_test",
    size = "medium",
    timeout = "long",
    srcs = ["page_test.sh"],
    data = glob(["*cases.js"]) + [
        "page_test.js",
        "pages.js",
        "//replays:files",
        "//tests/tools/machines/rom:walker-O2",
        "//tools/cli:framelock",
    ],
    shard_count = 2,
    deps = [":browser"],
)
