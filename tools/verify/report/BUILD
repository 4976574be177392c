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

embedded_files(
    name = "page_files",
    files = {
        "html/page/address.js": "page_address_script",
        "html/page/data.js": "page_data_script",
        "html/page/dom.js": "page_dom_script",
        "html/page/main.js": "page_main_script",
        "html/page/overview.js": "page_overview_script",
        "html/page/page.css": "page_style",
        "html/page/page.html": "page_html",
        "html/page/plots.js": "page_plots_script",
        "html/page/screens.js": "page_screens_script",
        "html/page/stage.js": "page_stage_script",
        "html/page/story.js": "page_story_script",
        "html/page/values.js": "page_values_script",
        "html/page/viewer.js": "page_viewer_script",
    },
)
