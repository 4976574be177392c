#include "tools/machines/loader/find_level.h"

#include "tools/maps/load_level.h"

namespace framelock::levels {

Found find(std::string_view reference) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(reference, ignored)) {
    if (const formats::LevelFile* level = built_in_named(reference)) return {*level};
  }
  return {maps::load_level(reference), reference};
}

}  // namespace framelock::levels
