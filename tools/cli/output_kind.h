#pragma once

// Tells the files that framelock writes by what is in them, since they may have any name.

#include <filesystem>
#include <string_view>

namespace framelock::cli {

// `kind` is the usual ending of an output, such as ".xml" for JUnit results.
bool holds_output(const std::filesystem::path& file, std::string_view kind);

// Such as "a JUnit report".
std::string_view describe_output(std::string_view kind);

}  // namespace framelock::cli
