"""C++ rules that carry the project's flags, so that they also hold in a dependent workspace."""

_IS_FOR_GBA = str(Label("//tools/dev/bazel/gba:is_target"))
_IS_FOR_WASM = str(Label("//tools/dev/bazel/wasm:is_target"))
_KEEPS_UNITS_APART = str(Label("//tools/dev/bazel:keeps_units_apart"))
_SKIPS_LONG_CASES = str(Label("//tools/dev/bazel:skips_long_cases"))

_C_COPTS = ["-std=c99", "-pedantic", "-Wall", "-Wextra"]

_COPTS = [
    "-std=c++20",
    "-Wall",
    "-Wextra",
    "-Wshadow",
    "-Wno-missing-field-initializers",
    # g++ takes whatever follows a #line for a header.
    "-Wno-subobject-linkage",
] + select({
    str(Label("//tools/dev/bazel:optimises_for_host")): [
        # Under -fPIC, g++ would inline no function that another file can see.
        "-fno-semantic-interposition",
        # One wide load of members that a tick has just stored stalls until they reach the cache.
        "-fno-tree-slp-vectorize",
        "-fomit-frame-pointer",
    ],
    _IS_FOR_WASM: [
        "-include",
        "third_party/emscripten/library_gaps.h",
        "-Wno-unknown-warning-option",
    ],
    "//conditions:default": [],
})

_DEPS = select({
    _IS_FOR_WASM: [str(Label("//third_party/emscripten:library_gaps"))],
    "//conditions:default": [],
})

# Joins the files that are its arguments. Messages still name each file's own lines.
JOIN_SOURCES = """awk 'FNR == 1 { print "#line 1 \\"" FILENAME "\\"" } 1'"""

def _sources(name, srcs):
    """A target's .cc files are compiled as one, so their private names must not clash.

    Most of a file's time goes to its headers, which are then read once. The console's files stay
    apart, as its linker script finds each object by its name.
    """
    parts = [src for src in srcs if src.endswith(".cc")]
    if len(parts) < 2:
        return srcs
    native.genrule(
        name = name + "_joined",
        srcs = parts,
        outs = [name + ".joined.cc"],
        cmd = JOIN_SOURCES + " $(SRCS) >$@",
        tags = ["manual"],
        visibility = ["//visibility:private"],
    )
    return select({
        _IS_FOR_GBA: srcs,
        _KEEPS_UNITS_APART: srcs,
        "//conditions:default": [name + ".joined.cc"] + [src for src in srcs if src not in parts],
    })

def fl_library(name, srcs = [], copts = [], deps = [], **kwargs):
    native.cc_library(
        name = name,
        srcs = _sources(name, srcs),
        copts = _COPTS + copts,
        deps = deps + _DEPS,
        linkstatic = True,
        **kwargs
    )

def fl_c_library(name, **kwargs):
    """C as users write it: C99, with no extension."""
    native.cc_library(name = name, copts = _C_COPTS, linkstatic = True, **kwargs)

def fl_binary(name, srcs = [], copts = [], **kwargs):
    native.cc_binary(name = name, srcs = _sources(name, srcs), copts = _COPTS + copts, **kwargs)

def fl_test(name, srcs = None, copts = [], deps = [], size = "small", **kwargs):
    """A Catch2 test, by default of NAME.cc. `./dev lint` runs it again under the sanitizers.

    Its own code is not optimised, which saves more in compiling than it costs in running.
    """
    native.cc_test(
        name = name,
        srcs = _sources(name, srcs or [name + ".cc"]),
        copts = _COPTS + ["-O0", "-U_FORTIFY_SOURCE"] + copts,
        deps = deps + ["//third_party:catch2"],
        args = select({_SKIPS_LONG_CASES: ["~[long]"], "//conditions:default": []}),
        size = size,
        tags = ["sanitized"],
        **kwargs
    )
