#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "tools/base/process/mapping.h"
#include "tools/machines/core/worker/library.h"

namespace framelock::machines::worker {

// A core's state, zeroed, between two wide stretches that cannot be touched. It ends where the
// second begins, which keeps it aligned, as a struct's size is a multiple of its alignment. The
// rest of its first page holds a pattern.
class FencedState {
 public:
  explicit FencedState(std::size_t size) : pages_(2 * fence_bytes + room_for(size)) {
    const Region room = pages_.bytes().subspan(fence_bytes, room_for(size));
    mprotect(pages_.data(), fence_bytes, PROT_NONE);
    mprotect(room.data() + room.size(), fence_bytes, PROT_NONE);
    bytes_ = room.last(size);
    padding_ = room.first(room.size() - size);
    std::ranges::fill(padding_, pattern);
  }

  Region bytes() const { return bytes_; }

  bool is_fence(const void* address) const {
    return address >= pages_.data() && address < pages_.data() + pages_.bytes().size();
  }

  // This is quick enough for every frame.
  bool is_near_padding_whole() const {
    std::array<std::uint64_t, near_bytes / 8> words;
    std::memcpy(words.data(), bytes_.data() - near_bytes, near_bytes);
    std::uint64_t differences = 0;
    for (const std::uint64_t word : words) differences |= word ^ UINT64_MAX / 0xFF * pattern;
    return differences == 0;
  }

  bool is_padding_whole() const {
    return padding_[0] == pattern &&
           std::memcmp(padding_.data(), &padding_[1], padding_.size() - 1) == 0;
  }

 private:
  static constexpr std::size_t page_bytes = process::Mapping::page_bytes;
  static constexpr std::size_t fence_bytes = 64 * page_bytes;
  static constexpr std::size_t near_bytes = 64;
  static constexpr std::uint8_t pattern = 0xA5;

  static std::size_t room_for(std::size_t size) {
    return (near_bytes + size + page_bytes - 1) / page_bytes * page_bytes;
  }

  process::Mapping pages_;
  Region bytes_;
  Region padding_;
};

}  // namespace framelock::machines::worker
