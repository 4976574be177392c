sh_library(
    name = "browser",
    srcs = [
        "browser.js",
        "open_time.js",
    ],
    visibility = ["//tools/bench:__subpackages__"],
)

sh_test(
    name = "page_test",
    size = "medium",
    srcs = ["page_test.sh"],
    data = [
        "page_test.js",
        "pages.js",
        "//replays:files",
        "//tests/rom:walker-O2",
        "//tools/cli:framelock",
    ],
    # Nearly all its time is the browsers'. //tests/report:report_test has the C++.
    tags = ["no-asan"],
    deps = [":browser"],
)
