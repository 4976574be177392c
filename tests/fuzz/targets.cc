#include "tests/fuzz/targets.h"

#include <string>

#include "tools/base/error.h"

namespace framelock::fuzz {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> files_of(const Target& target, std::initializer_list<fs::path> folders) {
  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    if (!fs::exists(folder)) continue;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.path().extension() == "." + std::string(target.name)) files.push_back(entry.path());
    }
  }
  return files;
}

}  // namespace

bool Target::accepts(std::string_view bytes) const {
  try {
    feed(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<fs::path> Target::seeds() const {
  return files_of(*this, {"tests/frozen", "tests/tools/maps/tiled", "tests/fuzz/seeds"});
}

std::vector<fs::path> Target::finds() const { return files_of(*this, {"tests/fuzz/finds"}); }

std::vector<Target> all_targets() {
  std::vector<Target> all(file_targets().begin(), file_targets().end());
  all.insert(all.end(), link_targets().begin(), link_targets().end());
  all.insert(all.end(), secure_targets().begin(), secure_targets().end());
  all.insert(all.end(), web_targets().begin(), web_targets().end());
  all.push_back(gdb_target());
  return all;
}

}  // namespace framelock::fuzz
