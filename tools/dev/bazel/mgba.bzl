"""Unpacks mGBA's source, which third_party/mgba/fetch.sh finds and checks."""

_OWN_FILES = {
    "BUILD": Label("//third_party/mgba:mgba.BUILD"),
    "include/mgba/flags.h": Label("//third_party/mgba:flags.h"),
    "support.cc": Label("//third_party/mgba:support.cc"),
}

def _run(ctx, words):
    result = ctx.execute(words)
    if result.return_code != 0:
        fail("\n" + result.stderr)
    return result.stdout

def _mgba_repository_impl(ctx):
    # Looking a label up may start this function again, so that comes before the work.
    own_files = {path: ctx.path(label) for path, label in _OWN_FILES.items()}
    tarball = _run(ctx, [ctx.path(Label("//third_party/mgba:fetch.sh"))]).rstrip("\n")

    # Debian 13's Bazel crashes in ctx.extract.
    _run(ctx, ["tar", "--extract", "--no-same-owner", "--strip-components=1", "--file", tarball])
    for path, own in own_files.items():
        ctx.symlink(own, path)

    # Debian leaves out the reader of configuration files, which framelock has no use for.
    ctx.file("src/third-party/inih/ini.h", "#define ini_parse_stream(...) -1\n")

_mgba_repository = repository_rule(
    implementation = _mgba_repository_impl,
    environ = ["FRAMELOCK_MGBA"],
)

def framelock_repositories():
    """Defines what framelock's programs are built from, beside Debian's libraries."""
    if not native.existing_rule("framelock_mgba"):
        _mgba_repository(name = "framelock_mgba")
