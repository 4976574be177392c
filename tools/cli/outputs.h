#pragma once

// These checks keep a command's results, and users' files, from being lost.

#include <filesystem>
#include <functional>
#include <string_view>

namespace framelock::cli {

// Returns whether the program has read this file by any name, or read a game file that names it.
bool is_input(const std::filesystem::path& file);

// Throws unless `output` is new, empty or of the `kind` that the command writes there, such as
// ".xml". Throws too if it is an input, or is another of the command's outputs.
void check_output(const std::filesystem::path& output, std::string_view kind);

// Throws unless the name has this ending, so that a typo cannot replace a file of another kind.
void check_ending(const std::filesystem::path& output, std::string_view ending);

// Calls `write`, and then `print` even if `write` threw InputError. A broken standard output then
// loses no file, and a file that cannot be written hides no result.
void write_then_print(const std::function<void()>& write, const std::function<void()>& print);

}  // namespace framelock::cli
