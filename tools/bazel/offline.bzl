"""Stands in for the repositories that Bazel would otherwise download before any build."""

def _forwarding(rules):
    return "".join(["def %s(**kwargs):\n    native.%s(**kwargs)\n" % (r, r) for r in rules])

def _doing_nothing(macros):
    return "".join(["def %s(**_kwargs):\n    pass\n" % m for m in macros])

def _generated_repository_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text, executable = path.endswith(".sh"))

_generated_repository = repository_rule(
    implementation = _generated_repository_impl,
    attrs = {"files": attr.string_dict()},
)

_JAVA = {
    "java/BUILD": "",
    "java/defs.bzl": _forwarding(["java_import", "java_runtime", "java_toolchain"]),
    "java/repositories.bzl": _doing_nothing(["rules_java_dependencies", "rules_java_toolchains"]),
    "toolchains/BUILD": "",
    "toolchains/jdk_build_file.bzl": "JDK_BUILD_TEMPLATE = ''\n",
    "toolchains/local_java_repository.bzl": _doing_nothing(["local_java_repository"]),
}

_REPOSITORIES = {
    "remote_coverage_tools": {
        "BUILD": """[
    sh_binary(name = name, srcs = ["refuse.sh"], visibility = ["//visibility:public"])
    for name in ["coverage_report_generator", "lcov_merger"]
]
""",
        "refuse.sh": "#!/bin/sh\necho 'coverage needs a download' >&2\nexit 1\n",
    },
    "rules_cc": {
        "cc/BUILD": "",
        "cc/defs.bzl": _forwarding([
            "cc_binary",
            "cc_library",
            "cc_test",
            "cc_toolchain",
            "cc_toolchain_suite",
        ]),
    },
    "rules_java": _JAVA,
    "rules_java_builtin": _JAVA,  # Bazel 7's name for it
}

def framelock_offline_repositories():
    """Defines each such repository, unless the workspace already has its own."""
    for name, files in _REPOSITORIES.items():
        if not native.existing_rule(name):
            _generated_repository(name = name, files = files)
