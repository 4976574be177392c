#pragma once

#include <filesystem>
#include <functional>

namespace framelock {

// Calls `write`, which replaces the file. What it held is kept beside it as NAME.~N~, numbered as
// by `cp --backup=numbered`, and standard error says so. Throws InputError, and then nothing is
// changed.
void replace_with_backup(const std::filesystem::path& path, const std::function<void()>& write);

}  // namespace framelock
