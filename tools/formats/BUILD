load("//tools/bazel:cc.bzl", "fl_library")

package(default_visibility = [
    "//tests:__subpackages__",
    "//tools:__subpackages__",
])

# Each library is the .cc and .h files of these names.
[fl_library(
    name = name,
    srcs = [part + ".cc" for part in parts],
    hdrs = [part + ".h" for part in parts] + (["kinds.h"] if name == "base" else []),
    deps = deps,
) for name, parts, deps in [
    (
        "base",
        ["error", "file", "leftover", "line_reader", "text"],
        ["//third_party:fmt", "//third_party:threads"],
    ),
    ("backup", ["backup"], [":base"]),
    ("level", ["level"], [":base", "//sim", "//sim/core"]),
    ("toml", ["toml"], [":base", "//third_party:toml"]),
    # What a game and a replay are, whatever file they came from.
    (
        "replay",
        [
            "buttons",
            "cell",
            "column",
            "condition",
            "game_file",
            "key",
            "load_level",
            "owned_pack",
            "pack_objects",
            "provenance",
            "replay",
            "stretch",
            "tuning",
        ],
        [":level", ":toml", "//sim/engine", "//tools/formats/maps"],
    ),
    (
        "formats",
        ["check", "load_replay", "replay_head", "replay_text", "replay_writer", "trace_reader", "trace_writer"],
        [":replay", "//tools/formats/match"],
    ),
]]
