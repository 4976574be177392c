"""A Bazel test that verifies replays against their goldens."""

_SCRIPT = """#!/bin/sh
if [ "${{1:-}}" = --bless ]; then
  # A golden that exists is a link into the workspace. A new one is moved there.
  : "${{BUILD_WORKSPACE_DIRECTORY:?bless with bazel run}}"
  shift
  {framelock} bless "$@" -- {replays}
  status=$?
  for replay in {replays}; do
    for golden in "${{replay%.*}}.golden.csv" "${{replay%.*}}.golden.png"; do
      [ -L "$golden" ] || [ ! -f "$golden" ] || mv "$golden" "$BUILD_WORKSPACE_DIRECTORY/$golden" || exit
    done
  done
  exit $status
fi
# Touching this file tells Bazel that the test shards itself.
[ -z "${{TEST_SHARD_STATUS_FILE:-}}" ] || touch "$TEST_SHARD_STATUS_FILE"
exec {framelock} verify "$@" \\
  --shard "$((${{TEST_SHARD_INDEX:-0}} + 1))/${{TEST_TOTAL_SHARDS:-1}}" \\
  ${{XML_OUTPUT_FILE:+--junit "$XML_OUTPUT_FILE"}} \\
  -- {replays}
"""

def _quoted(text):
    return "'" + text.replace("'", "'\\''") + "'"

def _replay_test_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, is_executable = True, content = _SCRIPT.format(
        framelock = _quoted(ctx.executable._framelock.short_path),
        replays = " ".join([_quoted(replay.short_path) for replay in ctx.files.srcs]),
    ))
    files = ctx.files.srcs + ctx.files.data + [ctx.executable._framelock]
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles(files))]

_replay_test = rule(
    implementation = _replay_test_impl,
    test = True,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "srcs": attr.label_list(allow_empty = False, allow_files = [".check", ".match", ".replay"]),
        "_framelock": attr.label(cfg = "target", default = "//:framelock", executable = True),
    },
)

def replay_test(name, srcs, data = [], size = "small", **kwargs):
    """Runs `framelock verify`, split between `shard_count` processes if that is given.

    `bazel run NAME -- --bless` writes the goldens, with the core or ROM that Bazel built.
    Flags of `bless`, such as `--screens`, may follow it.

    Args:
      name: the test's name.
      srcs: .replay, .match and .check files. The goldens of those in this package are found by themselves.
      data: the levels, tunings, game files, set-ups, cores and ROMs that they name, and any other goldens.
        A built file lies where it would if it were a source of its package.
      size: as for any test.
      **kwargs: any attribute that all tests have.
    """
    goldens = native.glob([
        src.rpartition(".")[0] + ending
        for src in srcs
        for ending in [".golden.csv", ".golden.png"]
        if ":" not in src and not src.startswith("//")
    ], allow_empty = True)
    _replay_test(name = name, srcs = srcs, data = depset(data + goldens).to_list(), size = size, **kwargs)
