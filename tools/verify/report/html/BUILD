load("//tools/dev/bazel:cc.bzl", "fl_library")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

fl_library(
    name = "html",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["report.h"],
    ),
    hdrs = ["report.h"],
    deps = [
        ":page_files",
        "//third_party:json",
        "//third_party:protobuf",
        "//third_party:zlib",
        "//tools/verify/report",
    ],
)

embedded_files(
    name = "page_files",
    files = {
        "page/address.js": "page_address_script",
        "page/data.js": "page_data_script",
        "page/dom.js": "page_dom_script",
        "page/main.js": "page_main_script",
        "page/overview.js": "page_overview_script",
        "page/page.css": "page_style",
        "page/page.html": "page_html",
        "page/plots.js": "page_plots_script",
        "page/screens.js": "page_screens_script",
        "page/stage.js": "page_stage_script",
        "page/story.js": "page_story_script",
        "page/values.js": "page_values_script",
        "page/viewer.js": "page_viewer_script",
    },
)
