load("//tools/dev/bazel:layers.bzl", "layer_users")

package(default_visibility = layer_users())

sh_binary(
    name = "page",
    srcs = ["page.sh"],
    data = ["page.js"],
    tags = ["bench"],
    deps = [
        "//tests/tools/play/web/page:players",
        "//tools/dev/bench:support",
    ],
)

sh_binary(
    name = "page_rollback",
    srcs = ["page_rollback.sh"],
    data = [
        "rollback.js",
        "//tests/tools/machines/rom:link-busy.gba",
        "//tests/tools/play/web:guest.js",
    ],
    tags = ["bench"],
    deps = [
        "//tests/tools/play/web/page:players",
        "//tools/dev/bench:support",
    ],
)
