load("//tools/dev/bazel:cc.bzl", "fl_binary", "fl_library")
load("//tools/dev/bazel:cross.bzl", "wasm_files")
load("//tools/dev/bazel:embed.bzl", "embedded_files")
load("//tools/dev/bazel:layers.bzl", "layer_users")
load("//tools/dev/bazel:proto.bzl", "fl_proto_library")

package(default_visibility = layer_users())

fl_proto_library(
    name = "messages",
    messages = ["site_game"],
)

fl_library(
    name = "web_game",
    srcs = ["web_game.cc"],
    hdrs = ["web_game.h"],
    deps = [
        ":messages",
        "//tools/cartridge:portable",
        "//tools/machines:levels",
        "//tools/machines/portable",
    ],
)

BROWSER = [
    "answers",
    "browser",
    "calls",
    "page_environment",
    "recording",
]

# The shell round a session in a browser. Start at browser.h.
fl_library(
    name = "browser",
    srcs = [name + ".cc" for name in BROWSER],
    hdrs = [name + ".h" for name in BROWSER] + ["script_values.h"],
    deps = [
        ":web_game",
        "//tools/play",
    ],
)

# This builds only for the browser, through :module.
fl_binary(
    name = "framelock.wasm",
    srcs = ["module.cc"],
    copts = ["-Wno-unknown-attributes"],
    tags = ["manual"],
    deps = [":browser"],
)

wasm_files(
    name = "module",
    srcs = [":framelock.wasm"],
)

genrule(
    name = "qr_code",
    outs = ["qrcode.js"],
    cmd = "{ cat /usr/share/nodejs/qrcode-generator/qrcode.js; echo 'export default qrcode;'; } >$@",
)

# These are all the files of a site, except site.json and game.bin.
filegroup(
    name = "page",
    srcs = glob(
        ["page/*"],
        exclude = [
            "page/*.d.ts",
            "page/tsconfig.json",
        ],
    ) + [
        "licences.txt",
        ":qr_code",
    ] + select({
        "//tools/dev/bazel:leaves_module_out": [],
        "//conditions:default": [":module"],
    }),
)

# For each file, its size and its name on a line, and then its bytes.
genrule(
    name = "joined_page",
    srcs = [":page"],
    outs = ["joined_page.bin"],
    cmd = "for file in $(SRCS); do echo $$(wc -c <$$file) $$(basename $$file); cat $$file; done >$@",
)

embedded_files(
    name = "page_bytes",
    files = {":joined_page": "page_bytes"},
)

fl_library(
    name = "page_files",
    srcs = ["page_files.cc"],
    hdrs = ["page_files.h"],
    deps = [
        ":page_bytes",
        "//tools/base:portable",
    ],
)

fl_library(
    name = "site",
    srcs = ["site.cc"],
    hdrs = ["site.h"],
    deps = [
        ":page_files",
        ":web_game",
        "//net/secure",
        "//third_party:json",
    ],
)
