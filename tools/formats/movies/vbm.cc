#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "tools/base/error.h"
#include "tools/formats/movies/movie.h"
#include "tools/formats/replay.h"

namespace framelock::formats {
namespace {

constexpr std::string_view magic = "VBM\x1A";

// These are byte offsets in the header.
constexpr std::size_t version_at = 0x04;
constexpr std::size_t last_frame_at = 0x0C;
constexpr std::size_t start_flags_at = 0x14;
constexpr std::size_t pads_present_at = 0x15;
constexpr std::size_t system_flags_at = 0x16;
constexpr std::size_t option_flags_at = 0x17;
constexpr std::size_t title_at = 0x24;
constexpr std::size_t game_code_at = 0x34;
constexpr std::size_t save_offset_at = 0x38;
constexpr std::size_t input_offset_at = 0x3C;
constexpr std::size_t header_size = 0x40;

constexpr std::uint8_t starts_from_save_state = 1 << 0;
constexpr std::uint8_t starts_from_save = 1 << 1;
constexpr std::uint8_t uses_bios_file = 1 << 0;
constexpr std::uint8_t system_is_gba = 1 << 0;
constexpr std::uint16_t reset_bits = 3 << 10;  // in a frame's word, above the buttons

template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

void check_header(std::string_view bytes, const std::filesystem::path& path) {
  if (!bytes.starts_with(magic)) throw InputError(path, "this is not a VBA-rr movie");
  if (bytes.size() < header_size) throw InputError(path, "the movie is cut short in its header");
  if (const auto version = read_at<std::uint32_t>(bytes, version_at); version != 1) {
    throw InputError(path, fmt::format("the movie is of version {}, and only 1 is known", version));
  }
  if ((bytes[system_flags_at] & system_is_gba) == 0) {
    throw InputError(path, "the movie is of a Game Boy, not of a GBA");
  }
  if ((bytes[start_flags_at] & starts_from_save_state) != 0) {
    throw InputError(path, "the movie starts from a save state, not from power-on");
  }
}

// A gzip stream holds a version, then the EEPROM and the flash or SRAM, each with its state.
std::string read_chip(std::string_view bytes, const std::filesystem::path& path) {
  constexpr std::size_t eeprom_is_used_at = 20;
  constexpr std::size_t eeprom_size_at = eeprom_is_used_at + 1 + 512 + 16;
  constexpr std::size_t eeprom_at = eeprom_size_at + 4;
  constexpr std::size_t flash_size_at = eeprom_at + 0x2000 + 8;
  constexpr std::size_t flash_at = flash_size_at + 8;
  constexpr int gzip_window_bits = 16 + MAX_WBITS;
  bytes.remove_prefix(
      std::min<std::size_t>(read_at<std::uint32_t>(bytes, save_offset_at), bytes.size()));
  std::string chips(flash_at + 0x2'0000, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data())),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(chips.data()),
                  .avail_out = static_cast<uInt>(chips.size())};
  const bool is_whole = inflateInit2(&stream, gzip_window_bits) == Z_OK &&
                        inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  if (!is_whole) throw InputError(path, "the save in the movie is damaged");
  if (chips[eeprom_is_used_at] != 0) {
    return chips.substr(eeprom_at,
                        std::min(read_at<std::uint32_t>(chips, eeprom_size_at), 0x2000U));
  }
  return chips.substr(flash_at, read_at<std::uint32_t>(chips, flash_size_at));
}

void read_start(std::string_view bytes, const std::filesystem::path& path, Movie& movie) {
  if ((bytes[start_flags_at] & starts_from_save) != 0) movie.save = read_chip(bytes, path);
  movie.has_real_bios = (bytes[option_flags_at] & uses_bios_file) != 0;
  const std::string_view title = bytes.substr(title_at, 12);
  movie.rom_name = title.substr(0, title.find('\0'));
  if (movie.rom_name.empty()) return;
  movie.title_and_code = std::string(title).append(bytes.substr(game_code_at, 4));
}

}  // namespace

Movie parse_vbm(std::string_view bytes, const std::filesystem::path& path) {
  check_header(bytes, path);
  const std::size_t frame_size =
      sizeof(std::uint16_t) * std::popcount(read_at<std::uint8_t>(bytes, pads_present_at) & 15U);
  const std::size_t start = read_at<std::uint32_t>(bytes, input_offset_at);
  if (frame_size == 0 || start < header_size) {
    throw InputError(path, "the movie's header is damaged");
  }
  // The header's count is one short, so it only tells whether frames are missing.
  if (start > bytes.size() || (bytes.size() - start) % frame_size != 0 ||
      (bytes.size() - start) / frame_size < read_at<std::uint32_t>(bytes, last_frame_at)) {
    throw InputError(path, "the movie is cut short");
  }
  try {
    check_length("movie", (bytes.size() - start) / frame_size);
  } catch (const InputError& error) {
    throw InputError(path, error.what());
  }
  Movie movie;
  read_start(bytes, path, movie);
  for (std::size_t offset = start; offset < bytes.size(); offset += frame_size) {
    const auto word = read_at<std::uint16_t>(bytes, offset);
    movie.pads.push_back({static_cast<std::uint16_t>(word & sim::Pad::all_buttons)});
    if ((word & reset_bits) != 0) movie.last_reset = movie.pads.size();
  }
  return movie;
}

}  // namespace framelock::formats
