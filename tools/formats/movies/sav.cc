#include "tools/formats/movies/sav.h"

#include <fmt/core.h>

#include "tools/formats/error.h"

namespace framelock::formats {

SavedGame parse_sav(std::string_view bytes, const std::filesystem::path& path) {
  // Some emulators pad the file, or add a clock's state to it.
  const std::string_view memory = bytes.substr(0, sim::save_ram_size);
  sim::LogReader reader({reinterpret_cast<const std::uint8_t*>(memory.data()), memory.size()});
  if (reader.fault() == sim::LogFault::not_a_log) {
    throw InputError(path, "this holds no framelock recording");
  }
  if (reader.fault() == sim::LogFault::newer) {
    throw InputError(path, fmt::format("the recording is of version {}, from a newer framelock",
                                       reader.header().version));
  }
  if (memory.size() < sim::save_ram_size) {
    throw InputError(path, fmt::format("the save is cut short: it has {} of {} bytes",
                                       memory.size(), sim::save_ram_size));
  }
  SavedGame saved{reader.header()};
  std::size_t frames = 0;
  for (sim::LogBlock block; reader.read(block); frames += block.frames) {
    saved.blocks.push_back(block);
  }
  if (reader.fault() != sim::LogFault::none) {
    throw InputError(path, fmt::format("the recording is damaged after frame {}", frames));
  }
  saved.ran_out_of_room = reader.ran_out_of_room();
  return saved;
}

}  // namespace framelock::formats
