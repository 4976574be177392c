"""C++ rules that carry the project's flags, so that they also hold in a dependent workspace."""

_JOINS_UNITS = str(Label("//tools/bazel:joins_units"))

_COPTS = [
    "-std=c++20",
    "-Wall",
    "-Wextra",
    "-Wshadow",
    "-Wno-missing-field-initializers",
] + select({
    # g++ takes whatever follows a #line for a header.
    _JOINS_UNITS: ["-Wno-subobject-linkage"],
    "//conditions:default": [],
})

# Joins the files that are its arguments. Messages still name each file's own lines.
JOIN_SOURCES = """awk 'FNR == 1 { print "#line 1 \\"" FILENAME "\\"" } 1'"""

def _sources(name, srcs):
    """With --define=framelock_units=joined, a target's .cc files are compiled as one.

    Most of a file's time goes to its headers, which are then read once.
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
        _JOINS_UNITS: [name + ".joined.cc"] + [src for src in srcs if src not in parts],
        "//conditions:default": srcs,
    })

def fl_library(name, srcs = [], copts = [], **kwargs):
    native.cc_library(name = name, srcs = _sources(name, srcs), copts = _COPTS + copts, linkstatic = True, **kwargs)

def fl_binary(name, srcs = [], copts = [], **kwargs):
    native.cc_binary(name = name, srcs = _sources(name, srcs), copts = _COPTS + copts, **kwargs)

def fl_test(name, srcs = None, copts = [], deps = [], size = "small", **kwargs):
    """A Catch2 test, by default of NAME.cc.

    Its own code is not optimised, which saves more in compiling than it costs in running.
    """
    native.cc_test(
        name = name,
        srcs = _sources(name, srcs or [name + ".cc"]),
        copts = _COPTS + ["-O0", "-U_FORTIFY_SOURCE"] + copts,
        deps = deps + ["//third_party:catch2"],
        size = size,
        **kwargs
    )
