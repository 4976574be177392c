[sh_test(
    name = name,
    size = "medium",
    srcs = [name + ".sh"],
    data = ["marked_lines.sh"],
    deps = ["//tests/tools/machines/rom:tiny_games"],
) for name in [
    "against_test",
    "why_test",
    "written_test",
]]
