load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Where a ROM's cycles go in a suite: as text, as folded stacks and as a page.
fl_library(
    name = "profile",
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
        "page/flame.js",
        "page/plot.js",
        "page/main.js",
    ],
    outs = ["page_script.js"],
    cmd = "cat $(SRCS) >$@",
)

embedded_files(
    name = "page_files",
    files = {
        "page/page.css": "profile_style",
        "page/page.html": "profile_html",
        ":page_script.js": "profile_script",
    },
)
