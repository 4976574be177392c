#include <fmt/core.h>
#include <minizip/unzip.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>
#include <sstream>
#include <string>

#include "tools/base/error.h"
#include "tools/base/line_reader.h"
#include "tools/base/text.h"
#include "tools/formats/movies/movie.h"
#include "tools/formats/replay.h"

namespace framelock::formats {
namespace {

using Path = std::filesystem::path;

constexpr std::size_t end_record_bytes = 22;
constexpr std::size_t max_header_bytes = std::size_t{1} << 20;
constexpr std::size_t max_log_bytes = std::size_t{128} << 20;  // over 13 hours of rows

class Archive {
 public:
  Archive(std::string_view bytes, Path path) : path_(std::move(path)) {
    if (!bytes.starts_with("PK")) throw InputError(path_, "this is not a BizHawk movie");
    zlib_filefunc64_def in_memory;
    fill_fopen64_filefunc(&in_memory);
    in_memory.zopen64_file = [](void*, const void* source, int) -> void* {
      const auto& text = *static_cast<const std::string_view*>(source);
      return fmemopen(const_cast<char*>(text.data()), text.size(), "rb");
    };
    zip_.reset(unzOpen2_64(&bytes, &in_memory));
    // minizip does not notice a truncated end record, as it reads the missing bytes as zeros.
    if (!zip_ || bytes.size() - bytes.rfind("PK\5\6") < end_record_bytes) {
      throw InputError(path_, "the movie's zip archive is cut short or damaged");
    }
  }

  bool has(std::string_view name) const { return select(name).has_value(); }

  std::string read(const char* name, std::size_t max_bytes) const {
    const std::optional<std::size_t> size = select(name);
    if (!size) {
      throw InputError(path_, fmt::format("this is not a BizHawk movie: it holds no {}", name));
    }
    if (*size > max_bytes) {
      throw InputError(path_, fmt::format("{} is over {} MiB", name, max_bytes >> 20));
    }
    std::string text(*size, '\0');
    // Closing checks the CRC.
    if (unzOpenCurrentFile(zip_.get()) != UNZ_OK ||
        unzReadCurrentFile(zip_.get(), text.data(), text.size()) != std::ssize(text) ||
        unzCloseCurrentFile(zip_.get()) != UNZ_OK) {
      throw InputError(path_, fmt::format("{} in the movie is damaged", name));
    }
    return text;
  }

 private:
  // Goes to the member of that name, in any case and any folder, and returns its size.
  std::optional<std::size_t> select(std::string_view name) const {
    for (int status = unzGoToFirstFile(zip_.get()); status == UNZ_OK;
         status = unzGoToNextFile(zip_.get())) {
      unz_file_info64 info{};
      std::array<char, 1024> member{};
      unzGetCurrentFileInfo64(zip_.get(), &info, member.data(), member.size() - 1, nullptr, 0,
                              nullptr, 0);
      if (equal_ignoring_case(Path(member.data()).filename().string(), name)) {
        return info.uncompressed_size;
      }
    }
    return std::nullopt;
  }

  Path path_;
  std::unique_ptr<void, decltype(&unzClose)> zip_{nullptr, unzClose};
};

// Some versions put the hash's name before it, and some give another kind of hash.
std::string sha1_in(std::string_view text) {
  constexpr std::size_t sha1_digits = 40;
  text = trim(text.substr(text.find(':') + 1));
  return text.size() == sha1_digits ? lowered(text) : "";
}

// Returns whether the movie starts from a save.
bool read_header(std::string header, const Path& path, Movie& movie) {
  std::istringstream stream(std::move(header));
  LineReader lines(stream, path / "Header.txt");
  std::string platform;
  bool has_save = false;
  while (auto line = lines.next()) {
    const std::string_view key = take_word(*line);
    if (equal_ignoring_case(key, "Platform")) platform = *line;
    if (equal_ignoring_case(key, "GameName")) movie.rom_name = trim(*line);
    if (equal_ignoring_case(key, "SHA1")) movie.rom_sha1 = sha1_in(*line);
    if (equal_ignoring_case(key, "GBA_Firmware_Bios")) movie.has_real_bios = !trim(*line).empty();
    if (equal_ignoring_case(key, "StartsFromSaveRam"))
      has_save = equal_ignoring_case(trim(*line), "True");
    if (equal_ignoring_case(key, "StartsFromSavestate") && equal_ignoring_case(*line, "True")) {
      throw InputError(path, "the movie starts from a save state, not from power-on");
    }
  }
  if (platform.empty()) throw InputError(path, "Header.txt in the movie names no platform");
  if (!equal_ignoring_case(platform, "GBA")) {
    throw InputError(path, fmt::format("the movie is of {}, not of a GBA", quote(platform)));
  }
  return has_save;
}

// BizHawk 1 wrote a mark, the sizes of the flash and the EEPROM, and then both.
std::string without_battery_header(const std::string& save) {
  constexpr std::string_view mark("GBABATT\0", 8);
  std::array<std::uint32_t, 2> sizes{};
  if (!save.starts_with(mark) || save.size() < mark.size() + sizeof sizes) return save;
  std::memcpy(sizes.data(), &save[mark.size()], sizeof sizes);
  return save.substr(mark.size() + sizeof sizes, sizes[0] != 0 ? sizes[0] : sizes[1]);
}

// Later versions compress the save with zstd, and the latest add .zst to its name.
std::string read_movie_save(const Archive& archive, const Path& path) {
  constexpr std::size_t max_stored_bytes = std::size_t{1} << 20;
  constexpr std::array names{"MovieSaveRam.bin", "MovieSaveRam.bin.zst", "MovieSaveRam"};
  const auto name = std::ranges::find_if(names, [&](const char* one) { return archive.has(one); });
  if (name == names.end()) {
    throw InputError(path, "the movie starts from a save, and holds no MovieSaveRam.bin");
  }
  std::string save = archive.read(*name, max_stored_bytes);
  if (save.starts_with("\x28\xB5\x2F\xFD")) {
    std::string plain(max_stored_bytes, '\0');
    const std::size_t size = ZSTD_decompress(plain.data(), plain.size(), save.data(), save.size());
    if (ZSTD_isError(size) != 0) throw InputError(path, "the save in the movie is damaged");
    save = plain.substr(0, size);
  }
  save = without_battery_header(save);
  if (save.size() > max_save_file_bytes) {
    throw InputError(path, "the save in the movie is larger than any GBA's chip");
  }
  return save;
}

// A column that is neither a button nor a reset, such as a tilt sensor's, is ignored.
struct LogColumn {
  std::optional<sim::Button> button;
  bool is_reset = false;
};

std::vector<LogColumn> parse_log_key(std::string key) {
  std::ranges::replace(key, '#', '|');
  std::vector<LogColumn> columns;
  for (std::string_view name : split(key, '|')) {
    if (name.starts_with("P1 ")) name.remove_prefix(3);
    if (name == "Input Length") {
      throw InputError("the movie has sub-frame input, so its rows are not frames");
    }
    if (name.empty()) continue;
    LogColumn& column =
        columns.emplace_back(LogColumn{.is_reset = name == "Power" || name == "Reset"});
    if (const auto bit = find_name(sim::button_names, name)) {
      column.button = static_cast<sim::Button>(*bit);
    }
  }
  if (std::ranges::none_of(columns, [](LogColumn column) { return column.button.has_value(); })) {
    throw InputError("the LogKey names none of a GBA's buttons");
  }
  return columns;
}

// An axis is a padded integer and a comma.
bool skip_axis(std::string_view& row) {
  const std::size_t end = row.find_first_not_of(" -0123456789");
  if (end == 0 || end == std::string_view::npos || row[end] != ',') return false;
  row.remove_prefix(end + 1);
  return true;
}

void add_row(Movie& movie, std::string_view row, std::span<const LogColumn> columns) {
  constexpr std::string_view misfit = "the row does not have the columns that the LogKey names";
  check_length("movie", movie.pads.size() + 1);
  sim::Pad& pad = movie.pads.emplace_back();
  for (const LogColumn& column : columns) {
    while (row.starts_with('|')) row.remove_prefix(1);
    if (!column.button && skip_axis(row)) continue;
    if (row.empty() || row[0] == ',') throw InputError(misfit);
    if (row[0] != '.' && column.button) pad = pad.with(*column.button);
    if (row[0] != '.' && column.is_reset) movie.last_reset = movie.pads.size();
    row.remove_prefix(1);
  }
  if (row.empty() || row.find_first_not_of('|') != std::string_view::npos) throw InputError(misfit);
}

void read_input_log(std::string text, const Path& name, Movie& movie) {
  constexpr std::string_view key_prefix = "LogKey:";
  std::istringstream stream(std::move(text));
  LineReader lines(stream, name);
  std::vector<LogColumn> columns;
  while (const auto untrimmed = lines.next()) {
    const std::string_view line = trim(*untrimmed);
    if (line == "[/Input]") return;
    if (line.empty() || line == "[Input]") continue;
    lines.here([&] {
      if (line.starts_with(key_prefix)) {
        columns = parse_log_key(std::string(line.substr(key_prefix.size())));
      } else if (columns.empty()) {
        throw InputError("expected a LogKey line");
      } else {
        add_row(movie, line, columns);
      }
    });
  }
  lines.fail("the log is cut short: it has no [/Input] line");
}

}  // namespace

Movie parse_bk2(std::string_view bytes, const Path& path) {
  const Archive archive(bytes, path);
  Movie movie;
  if (read_header(archive.read("Header.txt", max_header_bytes), path, movie)) {
    movie.save = read_movie_save(archive, path);
  }
  read_input_log(archive.read("Input Log.txt", max_log_bytes), path / "Input Log.txt", movie);
  return movie;
}

}  // namespace framelock::formats
