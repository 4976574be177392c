#include "tools/process/scratch_folder.h"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "tools/formats/error.h"

namespace framelock::process {
namespace fs = std::filesystem;
namespace {

fs::path make_folder() {
  std::string path = fs::absolute(fs::temp_directory_path()) / "framelock-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw formats::InputError(path, "cannot be made: " + std::generic_category().message(errno));
  }
  return path;
}

}  // namespace

ScratchFolder::ScratchFolder() : path_(make_folder()), leftover_([this] { remove(); }) {}

ScratchFolder::~ScratchFolder() { remove(); }

void ScratchFolder::remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace framelock::process
