"""Runs clang-tidy as one cached action for each source file."""

# Quiet on success, where clang-tidy only counts the warnings that it hid in system headers.
_COMMAND = 'log=$1; shift; clang-tidy --quiet "$@" >"$log" 2>&1 || { cat "$log"; exit 1; }'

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

def _clang_tidy_impl(target, ctx):
    if CcInfo not in target or not hasattr(ctx.rule.attr, "copts"):
        return []
    context = target[CcInfo].compilation_context
    sources = ctx.rule.files.srcs
    logs = []
    for source in sources:
        if source.is_source and source.extension == "cc":
            log = ctx.actions.declare_file("%s.tidy/%s.log" % (ctx.label.name, source.short_path))
            ctx.actions.run_shell(
                command = _COMMAND,
                arguments = [log.path, "--config-file=" + ctx.file._config.path, source.path, "--"] +
                            _compiler_flags(ctx, context),
                inputs = depset([source, ctx.file._config], transitive = [context.headers]),
                outputs = [log],
                mnemonic = "ClangTidy",
                progress_message = "Linting " + source.short_path,
                use_default_shell_env = True,
            )
            logs.append(log)
    return [OutputGroupInfo(tidy = depset(logs))]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {"_config": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
)
