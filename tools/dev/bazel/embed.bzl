"""Builds data files into a program."""

load(":cc.bzl", "fl_library")

_HEADER = """#pragma once

#include <string_view>

namespace framelock::embedded {{
{}}}
"""

_DECLARATION = """
extern "C" const char {symbol}_begin[], {symbol}_end[];
inline std::string_view {function}() {{
  return {{{symbol}_begin, static_cast<std::size_t>({symbol}_end - {symbol}_begin)}};
}}
"""

_PREAMBLE = """
#ifdef __wasm__
#define SECTION_FLAGS "", @
#else
#define SECTION_FLAGS "a"
    .section .note.GNU-stack, "", %progbits
#endif
"""

_DEFINITION = """
    .section .rodata.{symbol}, SECTION_FLAGS
    .balign 8
    .global {symbol}_begin, {symbol}_end
{symbol}_begin:
    .incbin "{path}"
{symbol}_end:
    .size {symbol}_begin, {symbol}_end - {symbol}_begin
    .size {symbol}_end, 0
"""

def _embedded_sources_impl(ctx):
    declarations = ""
    definitions = _PREAMBLE
    for target, function in ctx.attr.files.items():
        symbol = "framelock_embedded_" + function
        declarations += _DECLARATION.format(symbol = symbol, function = function)
        definitions += _DEFINITION.format(symbol = symbol, path = target.files.to_list()[0].path)
    ctx.actions.write(ctx.outputs.header, _HEADER.format(declarations))

    # The compiler does not report .incbin as a dependency, so a digest makes the source change too.
    ctx.actions.run_shell(
        command = 'out=$1 text=$2; shift 2; echo "/* $(cat "$@" | sha256sum) */ $text" >"$out"',
        arguments = [ctx.outputs.assembly.path, definitions] + [file.path for file in ctx.files.files],
        inputs = ctx.files.files,
        outputs = [ctx.outputs.assembly],
        mnemonic = "Embed",
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset(ctx.files.files))]

_embedded_sources = rule(
    implementation = _embedded_sources_impl,
    attrs = {
        "assembly": attr.output(),
        "files": attr.label_keyed_string_dict(allow_files = True),
        "header": attr.output(),
    },
)

def embedded_files(name, files, **kwargs):
    """A library whose NAME.h has a `std::string_view framelock::embedded::FUNCTION()` for each file.

    Args:
      name: the library and its header.
      files: a dictionary from each file's label to its function's name.
      **kwargs: passed to the library.
    """
    _embedded_sources(name = name + "_files", files = files, header = name + ".h", assembly = name + ".S")
    fl_library(
        name = name,
        srcs = [name + ".S"],
        hdrs = [name + ".h"],
        textual_hdrs = [name + "_files"],
        **kwargs
    )
