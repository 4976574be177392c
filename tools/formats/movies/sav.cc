#include "tools/formats/movies/sav.h"

#include <fmt/core.h>

#include "tools/base/error.h"

namespace framelock::formats {
namespace {

// Some emulators pad the file, or add a clock's state to it.
std::span<const std::uint8_t> save_ram_in(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()),
          std::min(bytes.size(), sim::save_ram_size)};
}

SavedGame read_game(sim::LogReader& reader) {
  SavedGame saved{reader.header()};
  for (sim::LogBlock block; reader.read(block);) saved.blocks.push_back(block);
  saved.ran_out_of_room = reader.ran_out_of_room();
  return saved;
}

}  // namespace

SavedGame parse_sav(std::string_view bytes, const std::filesystem::path& path) {
  const auto memory = save_ram_in(bytes);
  sim::LogReader reader(memory);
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
  SavedGame saved = read_game(reader);
  if (reader.fault() == sim::LogFault::none) return saved;
  std::size_t frames = 0;
  for (const sim::LogBlock& block : saved.blocks) frames += block.frames;
  throw InputError(path, fmt::format("the recording is damaged after frame {}", frames));
}

std::optional<SavedGame> parse_game_before(std::string_view bytes) {
  const auto log = sim::log_set_aside(save_ram_in(bytes));
  if (log.empty()) return std::nullopt;
  sim::LogReader reader(log);
  return read_game(reader);
}

}  // namespace framelock::formats
