#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/gba/emulator/console.h"
#include "tools/machines/rom/watched.h"

namespace framelock::machines {

// Reads all of a ROM's watches on each frame. Most lie at fixed places in RAM, and reading those in
// one tight loop is faster than asking the bus for each.
class RowReader {
 public:
  // `watched` must outlive it.
  explicit RowReader(std::span<const Watched> watched);

  // Fills `raws`, and lists the watches that have no value in `unread`, in order. `reader` is of
  // the same console.
  void read(const emulator::Console& console, symbols::Reader& reader, std::span<std::int64_t> raws,
            std::vector<std::size_t>& unread) const;

 private:
  // These are some bits of one word of a RAM.
  struct Field {
    std::uint32_t watch = 0;
    std::uint32_t offset = 0;
    std::uint32_t shift = 0;
    std::uint32_t mask = 0;
    std::uint32_t sign_bit = 0;  // 0 if it is unsigned
  };

  static void read_fields(std::span<const Field> fields, emulator::ByteView ram,
                          std::span<std::int64_t> raws);

  std::span<const Watched> watched_;
  std::vector<Field> in_work_ram_;
  std::vector<Field> in_internal_ram_;
  std::vector<std::size_t> others_;
};

}  // namespace framelock::machines
