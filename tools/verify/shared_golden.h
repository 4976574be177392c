#pragma once

#include <filesystem>

#include "tools/machines/loader/loader.h"

namespace framelock::verify {

// NAME.replay and NAME.match share a golden. Throws if the replay has such a twin, and that plays
// differently.
void check_shared_golden(const std::filesystem::path& replay, machines::Loader& loader);

}  // namespace framelock::verify
