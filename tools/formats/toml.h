#pragma once

// The readers of all our TOML files share these functions.

#include <toml++/toml.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framelock::formats {

inline constexpr std::size_t max_toml_bytes = 65'536;

// `hint` is appended to a syntax error, and shows what a line should look like.
toml::table parse_toml(std::string_view text, const std::filesystem::path& path,
                       std::string_view hint);

struct TomlEntry {
  std::string key;  // as it was written
  const toml::node* value = nullptr;
  std::size_t line = 0;

  bool is(std::string_view name) const;  // in any letter case

  // These throw if the value is of another type.
  double number() const;
  std::int64_t whole_number(std::int64_t min, std::int64_t max) const;
  std::string text() const;
  bool flag() const;

  // Returns an array's elements, each with this key and its own line. Any other value counts as an
  // array of one.
  std::vector<TomlEntry> elements() const;
};

// Returns the entries in the order of the file. Throws if two keys differ only in letter case.
std::vector<TomlEntry> entries_of(const toml::table& table, const std::filesystem::path& path);

// Removes and returns the entry of that name, if there is one.
std::optional<TomlEntry> take_entry(std::vector<TomlEntry>& entries, std::string_view name);

// Removes `version`, and throws unless it is one from 1 to `newest`.
void take_version(std::vector<TomlEntry>& entries, const std::filesystem::path& path,
                  std::string_view format, int newest);

}  // namespace framelock::formats
