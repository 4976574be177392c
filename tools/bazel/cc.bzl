"""C++ rules that carry the project's flags, so that they also hold in a dependent workspace."""

_COPTS = [
    "-std=c++20",
    "-Wall",
    "-Wextra",
    "-Wshadow",
    "-Wno-missing-field-initializers",
]

def fl_library(name, copts = [], **kwargs):
    native.cc_library(name = name, copts = _COPTS + copts, linkstatic = True, **kwargs)

def fl_binary(name, copts = [], **kwargs):
    native.cc_binary(name = name, copts = _COPTS + copts, **kwargs)

def fl_test(name, srcs = None, copts = [], deps = [], size = "small", **kwargs):
    """A Catch2 test, by default of NAME.cc.

    Its own code is not optimised, which saves more in compiling than it costs in running.
    """
    native.cc_test(
        name = name,
        srcs = srcs or [name + ".cc"],
        copts = _COPTS + ["-O0", "-U_FORTIFY_SOURCE"] + copts,
        deps = deps + ["//third_party:catch2"],
        size = size,
        **kwargs
    )
