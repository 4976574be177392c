#pragma once

// What keeps a command's results, and users' files, from being lost.

#include <filesystem>
#include <functional>
#include <string_view>

namespace framelock::cli {

// Whether the program has read this file so far, by any name, or a game file that it read names it.
bool is_input(const std::filesystem::path& file);

// Throws unless `output` is new, empty or of the `kind` that the command writes there, such as
// ".xml". Throws too if it is an input, or is another of the command's outputs.
void check_output(const std::filesystem::path& output, std::string_view kind);

// Throws unless the name ends so, which keeps a slip from replacing a file of another kind.
void check_ending(const std::filesystem::path& output, std::string_view ending);

// A closed pipe or a full disk behind standard output then costs no file, and a file that cannot be
// written hides no result.
void write_then_print(const std::function<void()>& write, const std::function<void()>& print);

}  // namespace framelock::cli
