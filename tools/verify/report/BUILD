load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

# Formats results for the terminal, for CI, as a GIF and as a page.
fl_library(
    name = "report",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    deps = [
        ":page_files",
        "//third_party:gif",
        "//third_party:json",
        "//third_party:protobuf",
        "//third_party:pugixml",
        "//third_party:zlib",
        "//tools/search",
    ],
)

# Each script may use dom.js, and those before it.
genrule(
    name = "page_script",
    # do not sort
    srcs = [
        "html/page/data.js",
        "html/page/series.js",
        "html/page/unpack.js",
        "html/page/address.js",
        "html/page/routes.js",
        "html/page/things.js",
        "html/page/columns.js",
        "html/page/symbols.js",
        "html/page/terrain.js",
        "html/page/props.js",
        "html/page/paths.js",
        "html/page/labels.js",
        "html/page/markers.js",
        "html/page/camera.js",
        "html/page/gestures.js",
        "html/page/stage.js",
        "html/page/screens.js",
        "html/page/comparison.js",
        "html/page/plots.js",
        "html/page/players.js",
        "html/page/values.js",
        "html/page/legend.js",
        "html/page/viewer.js",
        "html/page/story.js",
        "html/page/overview.js",
        "html/page/keys.js",
        "html/page/main.js",
    ],
    outs = ["page_script.js"],
    cmd = "cat $(SRCS) >$@",
)

embedded_files(
    name = "page_files",
    files = {
        "html/page/base.css": "base_style",
        "html/page/dom.js": "dom_script",
        "html/page/page.css": "page_style",
        "html/page/page.html": "page_html",
        ":page_script.js": "page_script",
    },
)
