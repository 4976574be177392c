#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "sim/core/framelock_core.h"
#include "tools/formats/column.h"
#include "tools/machines/core/protocol.h"
#include "tools/machines/stored_key.h"

namespace framelock::machines {

// Where a field or a key lies.
struct Member {
  // Three bytes after any member may be read too.
  static constexpr std::size_t slack = 3;

  std::uint32_t offset = 0;
  std::uint32_t stride = 0;
  std::uint32_t size = 0;
  std::uint32_t mask = 0;
  std::uint32_t sign_bit = 0;  // 0 if it has none

  std::int64_t read(const std::uint8_t* bytes, std::size_t seat = 0) const {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + offset + seat * stride, sizeof word);
    return std::int64_t{(word & mask) ^ sign_bit} - sign_bit;
  }

  void write(std::uint8_t* bytes, std::size_t seat, std::int64_t raw) const {
    std::memcpy(bytes + offset + seat * stride, &raw, size);
  }
};

// Throws InputError unless its version, sizes and counts are sound. It follows no pointer.
void check_core(const FramelockCore& core);

// What a core says of itself. A global's offset is into a snapshot.
struct Description {
  FramelockCore core;  // whose pointers lead into another process
  std::size_t snapshot_size = 0;
  std::vector<FramelockField> fields = {};
  std::vector<FramelockKey> keys = {};
  std::vector<std::uint8_t> default_tuning = {};
};

// The same, checked.
struct CoreLayout {
  struct Key : StoredKey {
    Member member;
  };

  // Throws InputError.
  CoreLayout(const Description& description, int player_count);

  std::size_t state_size;
  std::size_t tuning_size;
  std::size_t snapshot_size;
  std::uint32_t buttons, body_width, body_height;
  formats::Columns columns;
  std::vector<Member> fields;  // by column, from the game's first, within a snapshot

  // A view is these parts of a snapshot, end to end. It holds every field.
  std::vector<protocol::Range> view;
  std::size_t view_size = 0;
  std::vector<Member> fields_in_view;

  std::vector<protocol::Range> uncovered;  // the bytes of the state that no field shows
  std::vector<Key> keys;
  std::vector<std::uint8_t> default_tuning;
};

}  // namespace framelock::machines
