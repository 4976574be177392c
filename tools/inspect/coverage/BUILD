load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Which lines of a ROM a suite runs: as text, as lcov and as a page.
fl_library(
    name = "coverage",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":page_files",
        "//third_party:json",
        "//tools/inspect/suite",
    ],
)

# Each script may use dom.js, and those before it.
genrule(
    name = "page_script",
    # do not sort
    srcs = [
        "page/data.js",
        "page/syntax.js",
        "page/source.js",
        "page/main.js",
    ],
    outs = ["page_script.js"],
    cmd = "cat $(SRCS) >$@",
)

embedded_files(
    name = "page_files",
    files = {
        "page/page.css": "coverage_style",
        "page/page.html": "coverage_html",
        ":page_script.js": "coverage_script",
    },
)
