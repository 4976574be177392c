# Tests run the commands of this page.
exports_files(
    ["tutorial.md"],
    visibility = ["//tests:__subpackages__"],
)
