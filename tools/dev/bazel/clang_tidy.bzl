"""Runs clang-tidy as one cached action for each target."""

load(":cc.bzl", "JOIN_SOURCES")

# Joined, the sources take a quarter of the time. clang-tidy ignores #line, so a finding is looked
# for again file by file, to name its place. Version 22 is the first to pass over system headers,
# which makes it three times as fast as Debian's default.
_COMMAND = """
log=$1 config=--config-file=$2 sources=$3
joined=$log.${sources##*.}
shift 3
%s $sources >"$joined"
clang-tidy-22 --quiet "$config" "$joined" -- "$@" -iquote "$(dirname "${sources##* }")" >"$log" 2>&1 && exit
clang-tidy-22 --quiet "$config" $sources -- "$@" && cat "$log"
exit 1
""" % JOIN_SOURCES

def _compiler_flags(ctx, context):
    flags = [flag for flag in ctx.rule.attr.copts if not flag.startswith("-m")]
    for prefix, values in [
        ("-D", context.defines.to_list() + ctx.rule.attr.local_defines),
        ("-I", context.includes.to_list()),
        ("-iquote", context.quote_includes.to_list()),
        ("-isystem", context.system_includes.to_list()),
    ]:
        flags += [prefix + value for value in values]
    return flags

def _own_sources(ctx):
    files = ctx.rule.files.srcs
    return [file for file in files if file.is_source and file.extension in ["c", "cc"]]

def _clang_tidy_impl(target, ctx):
    if CcInfo not in target or not hasattr(ctx.rule.attr, "copts"):
        return []
    context = target[CcInfo].compilation_context
    sources = _own_sources(ctx)
    if not sources:
        return []
    log = ctx.actions.declare_file(ctx.label.name + ".tidy.log")
    ctx.actions.run_shell(
        command = _COMMAND,
        arguments = [log.path, ctx.file._config.path, " ".join([file.path for file in sources])] +
                    _compiler_flags(ctx, context),
        inputs = depset(sources + [ctx.file._config], transitive = [context.headers]),
        outputs = [log],
        mnemonic = "ClangTidy",
        progress_message = "Linting %s" % ctx.label,
        use_default_shell_env = True,
    )
    return [OutputGroupInfo(tidy = depset([log]))]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {"_config": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
)
