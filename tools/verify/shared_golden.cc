#include "tools/verify/shared_golden.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/formats/kinds.h"
#include "tools/verify/play.h"
#include "tools/verify/suite.h"

namespace framelock::verify {
namespace fs = std::filesystem;
namespace {

// Empty for a file that cannot be played, and so will never write a golden.
std::optional<std::size_t> digest_of_rows(const fs::path& replay, machines::Loader& loader) {
  std::size_t digest = 0;
  try {
    write_trace(loader.load(replay), [&](std::string_view piece) {
      const bool is_head = piece.starts_with('#');
      if (!is_head) digest = digest * 0x9E3779B97F4A7C15U + std::hash<std::string_view>{}(piece);
    });
  } catch (const InputError&) {
    return std::nullopt;
  }
  return digest;
}

}  // namespace

void check_shared_golden(const fs::path& replay, machines::Loader& loader) {
  // Listing the folder for each replay would take a large suite longer than playing it.
  for (const char* ending : {".replay", ".Replay", ".REPLAY", ".match", ".Match", ".MATCH"}) {
    const fs::path twin = fs::path(replay).replace_extension(ending);
    std::error_code ignored;
    if (!fs::is_regular_file(twin, ignored) || fs::equivalent(twin, replay, ignored)) continue;
    const auto rows = digest_of_rows(twin, loader);
    if (!rows || rows == digest_of_rows(replay, loader)) continue;
    throw InputError(
        replay, fmt::format("it plays differently from {}, and both have the golden {}; rename one",
                            twin.string(), golden_path(replay).filename().string()));
  }
}

}  // namespace framelock::verify
