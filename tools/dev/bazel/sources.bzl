"""Unpacks the source packages that a fetch.sh in third_party finds and checks."""

def _run(ctx, words):
    result = ctx.execute(words)
    if result.return_code != 0:
        fail("\n" + result.stderr)
    return result.stdout

def _source_repository_impl(ctx):
    # Looking a label up may start this function again, so that comes before the work.
    own_files = {path: ctx.path(label) for label, path in ctx.attr.own_files.items()}
    tarball = _run(ctx, [ctx.path(ctx.attr.fetch)]).rstrip("\n")

    # Debian 13's Bazel crashes in ctx.extract.
    extract = ["tar", "--extract", "--no-same-owner", "--strip-components=1", "--exclude=BUILD.bazel"]
    _run(ctx, extract + ["--exclude=WORKSPACE", "--file", tarball])
    for path, own in own_files.items():
        ctx.symlink(own, path)
    for path, text in ctx.attr.texts.items():
        ctx.file(path, text)

_source_repository = repository_rule(
    implementation = _source_repository_impl,
    attrs = {
        "fetch": attr.label(),
        "own_files": attr.label_keyed_string_dict(allow_files = True),
        "texts": attr.string_dict(),
    },
    environ = ["FRAMELOCK_MGBA", "FRAMELOCK_PROTOBUF"],
)

def framelock_repositories():
    """Defines what framelock's programs are built from and with, beside Debian's libraries."""
    if native.existing_rule("framelock_mgba"):
        return
    native.register_toolchains(
        str(Label("//tools/dev/bazel/gba:toolchain")),
        str(Label("//tools/dev/bazel/wasm:toolchain")),
    )
    _source_repository(
        name = "framelock_mgba",
        fetch = Label("//third_party/mgba:fetch.sh"),
        own_files = {
            Label("//third_party/mgba:flags.h"): "include/mgba/flags.h",
            Label("//third_party/mgba:mgba.BUILD"): "BUILD",
            Label("//third_party/mgba:support.cc"): "support.cc",
        },
        # Debian leaves out the reader of configuration files, which framelock has no use for.
        texts = {"src/third-party/inih/ini.h": "#define ini_parse_stream(...) -1\n"},
    )
    _source_repository(
        name = "framelock_protobuf",
        fetch = Label("//third_party/protobuf:fetch.sh"),
        own_files = {Label("//third_party/protobuf:protobuf.BUILD"): "BUILD"},
    )
