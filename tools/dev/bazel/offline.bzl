"""Stands in for the repositories that Bazel would otherwise download before any build."""

load(":sources.bzl", "framelock_repositories")

def _forwarding(rules):
    return "".join(["def %s(**kwargs):\n    native.%s(**kwargs)\n" % (r, r) for r in rules])

def _generated_repository_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text, executable = path.endswith(".sh"))

_generated_repository = repository_rule(
    implementation = _generated_repository_impl,
    attrs = {"files": attr.string_dict()},
)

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
    "rules_java": {
        "java/BUILD": "",
        "java/defs.bzl": _forwarding(["java_import", "java_runtime", "java_toolchain"]),
    },
}

def framelock_offline_repositories():
    """Defines each such repository, unless the workspace already has its own, and framelock's."""
    framelock_repositories()
    for name, files in _REPOSITORIES.items():
        if not native.existing_rule(name):
            _generated_repository(name = name, files = files)
