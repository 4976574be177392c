load("//tools/bazel:cc.bzl", "fl_binary", "fl_library")
load("//tools/bazel:embed.bzl", "embedded_files")

package(default_visibility = ["//:outermost"])

embedded_files(
    name = "program",
    files = {"//client-gba:program": "gba_program"},
    visibility = ["//visibility:private"],
)

# The only code that sees libmgba.
fl_library(
    name = "console",
    srcs = [
        "console.cc",
        "party.cc",
        "serial.cc",
    ],
    hdrs = [
        "console.h",
        "party.h",
        "serial.h",
        "world_feed.h",
    ],
    deps = [
        "//client-gba:format",
        "//net/link",
        "//third_party:mgba",
    ],
)

fl_library(
    name = "rom",
    srcs = [
        "rom_image.cc",
        "selection.cc",
    ],
    hdrs = [
        "rom_image.h",
        "selection.h",
    ],
    deps = [
        ":program",
        "//client-gba:format",
        "//tools/formats",
        "//tools/levels",
    ],
)

fl_library(
    name = "verify",
    srcs = [
        "rom_check.cc",
        "verify.cc",
    ],
    hdrs = [
        "rom_check.h",
        "verify.h",
    ],
    deps = [
        ":console",
        ":rom",
        "//tools/harness",
        "//tools/report",
    ],
)

fl_library(
    name = "live_game",
    srcs = [
        "live_game.cc",
        "recorder.cc",
    ],
    hdrs = [
        "live_game.h",
        "recorder.h",
    ],
    deps = [
        ":console",
        ":rom",
        "//tools/import:wins",
    ],
)

fl_library(
    name = "remote_game",
    srcs = ["remote_game.cc"],
    hdrs = [
        "real_time.h",
        "remote_game.h",
    ],
    deps = [
        ":live_game",
        "//net/client:shell",
    ],
)

# The only code that sees SDL.
fl_library(
    name = "play",
    srcs = [
        "controls.cc",
        "play.cc",
        "play_remote.cc",
        "speaker.cc",
        "window.cc",
    ],
    hdrs = [
        "controls.h",
        "play.h",
        "sdl.h",
        "speaker.h",
        "window.h",
    ],
    # Or SDL.h brings in every x86 intrinsic, which is slow to compile.
    defines = ["SDL_DISABLE_IMMINTRIN_H"],
    deps = [
        ":remote_game",
        "//third_party:sdl2",
    ],
)

fl_binary(
    name = "film",
    srcs = ["film.cc"],
    deps = [
        ":console",
        ":rom",
        "//tools/report/gif",
    ],
)

sh_binary(
    name = "link_in_mgba_qt",
    srcs = ["link_in_mgba_qt.sh"],
    data = [
        "//tools/cli:framelock",
        "//tools/cli/gba:framelock-gba",
    ],
)
