#pragma once

#include <filesystem>
#include <functional>

namespace framelock {

// Calls `write`, which replaces the file. The old contents are kept beside it as NAME.~N~, numbered
// as by `cp --backup=numbered`, and standard error says so. If it throws InputError, nothing has
// changed.
void replace_with_backup(const std::filesystem::path& path, const std::function<void()>& write);

}  // namespace framelock
