#pragma once

// These read and write a PNG by rows, as pixels of 0xAABBGGRR.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <istream>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace framelock::verify {

inline constexpr std::uint32_t opaque = 0xFF00'0000;

// Everything here throws InputError, with the file's name, if the PNG is damaged.
class PngReader {
 public:
  // `stream` must outlive it.
  PngReader(std::istream& stream, std::filesystem::path name);
  ~PngReader();
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  std::size_t width() const;
  std::size_t height() const;

  // Returns the text that is stored under that keyword ahead of the pixels, or "".
  std::string_view text(std::string_view keyword) const;

  // Fills `pixels` with the next rows. After the last row it checks the rest of the file.
  void read_rows(std::span<std::uint32_t> pixels);

 private:
  struct Decoder;

  std::unique_ptr<Decoder> decoder_;
};

struct PngSource {
  using RowSink = std::function<void(std::span<const std::uint32_t> row)>;

  std::size_t width = 0;
  std::size_t height = 0;
  std::function<void(const RowSink&)> for_each_row;  // it is called many times
  const char* keyword = "";
  const char* text = "";
};

// Returns a PNG of opaque pixels, in as few bytes as is practical.
std::string encode_png(const PngSource& source);

}  // namespace framelock::verify
