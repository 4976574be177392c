#pragma once

// These read and write the small private files that outlive a run: a certificate, and pins.

#include <filesystem>
#include <functional>
#include <string>

namespace framelock::secure {

// Returns framelock's folder under XDG_STATE_HOME or the home folder.
std::filesystem::path default_state_folder();

// Throws std::system_error if it cannot read the file, or the file is over 16 MiB.
std::string read_small_file(const std::filesystem::path& path);

// Returns an empty text for a missing file.
std::string read_state_file(const std::filesystem::path& path);

// Replaces the file with what `change` makes of its text, and returns that. Other processes wait
// their turn, and a reader sees either the old file or the new. Throws std::system_error.
std::string update_state_file(const std::filesystem::path& path,
                              const std::function<std::string(const std::string&)>& change);

}  // namespace framelock::secure
