#pragma once

// These write TOML by hand, since a user's comments and layout would not survive a parser.

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace framelock::formats {

// Returns the text in quotes, and a list of such texts in brackets.
std::string toml_string(std::string_view text);
std::string toml_list(std::span<const std::string> texts);

// Returns the file with these lines after the last entry of a table, whose heading is added if it
// has none. Every other byte stays. Throws InputError if the table has no room for lines.
std::string with_lines_in_table(std::string_view toml, const std::filesystem::path& path,
                                std::string_view table, std::span<const std::string> lines);

}  // namespace framelock::formats
