#include "tools/machines/portable/cartridge_image.h"

#include <algorithm>
#include <cstring>

#include "tools/gba/emulator/console.h"
#include "tools/gba/symbols/target.h"

namespace framelock::machines {
namespace {

using symbols::cartridge_start;
using symbols::ewram_start;

constexpr std::size_t max_multiboot_image_bytes = 256 << 10;
constexpr std::uint32_t first_code_offset = 0xC0;

std::uint32_t word_in(emulator::ByteView image, std::size_t offset) {
  std::uint32_t word = 0;
  if (offset + sizeof word <= image.size()) std::memcpy(&word, &image[offset], sizeof word);
  return word;
}

std::size_t offset_of_startup(emulator::ByteView image) {
  constexpr int most_branches = 4;
  std::size_t offset = 0;
  for (int i = 0; i < most_branches && word_in(image, offset) >> 23 == 0xEA << 1; ++i) {
    offset += 8 + 4 * std::size_t{word_in(image, offset) & 0x7F'FFFF};
  }
  return offset;
}

// Returns what the start-up code loads from its literal pools, in either instruction set.
std::vector<std::uint32_t> literals_of_startup(emulator::ByteView image) {
  constexpr std::size_t startup_bytes = 1024;
  std::vector<std::uint32_t> literals;
  const std::size_t start = offset_of_startup(image);
  for (std::size_t at = start; at < start + startup_bytes; at += 2) {
    const std::uint32_t op = word_in(image, at);
    if (at % 4 == 0 && (op & 0xFFFF'0003) == 0xE59F'0000) {
      literals.push_back(word_in(image, at + 8 + (op & 0xFFF)));
    } else if ((op & 0xF800) == 0x4800) {
      literals.push_back(word_in(image, (at + 4) / 4 * 4 + std::size_t{4} * (op & 0xFF)));
    }
  }
  return literals;
}

bool copies_itself(emulator::ByteView image) {
  constexpr int frames_to_copy = 3;
  constexpr std::uint32_t bytes_compared = 32;
  emulator::Console console(image, {});
  for (int frame = 0; frame < frames_to_copy; ++frame) console.run_frame();
  const std::size_t start = offset_of_startup(image);
  for (auto at = static_cast<std::uint32_t>(start); at < start + bytes_compared; at += 4) {
    if (console.read(ewram_start + at, 4) != word_in(image, at)) return false;
  }
  return true;
}

}  // namespace

bool has_cartridge_header(emulator::ByteView image) {
  constexpr std::uint8_t arm_branch = 0xEA;
  return image.size() >= first_code_offset && image[3] == arm_branch;
}

// Start-up code holds addresses within its own image: that of main, or of the data that it copies.
bool needs_multiboot(emulator::ByteView image) {
  if (image.size() > max_multiboot_image_bytes) return false;
  const std::vector<std::uint32_t> literals = literals_of_startup(image);
  const auto points_into_image_at = [&](std::uint32_t base) {
    return std::ranges::any_of(literals, [&](std::uint32_t address) {
      return address >= base + first_code_offset && address <= base + image.size();
    });
  };
  return !points_into_image_at(cartridge_start) && points_into_image_at(ewram_start) &&
         !copies_itself(image);
}

}  // namespace framelock::machines
