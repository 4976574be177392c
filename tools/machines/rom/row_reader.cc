#include "tools/machines/rom/row_reader.h"

#include <cstring>

namespace framelock::machines {

RowReader::RowReader(std::span<const Watched> watched) : watched_(watched) {
  constexpr std::uint32_t region_bytes = 0x100'0000;
  constexpr std::uint32_t work_ram = 2;
  constexpr std::uint32_t internal_ram = 3;
  for (std::uint32_t index = 0; index < watched.size(); ++index) {
    const symbols::Watch& watch = watched[index].parts.front().watch;
    const bool is_plain = !watched[index].is_digest && watch.is_one_read();
    const std::uint32_t address = is_plain ? watch.address().value_or(0) : 0;
    const std::uint32_t region = address / region_bytes;
    if (region != work_ram && region != internal_ram) {
      others_.push_back(index);
      continue;
    }
    const symbols::Format& format = watch.format();
    (region == work_ram ? in_work_ram_ : in_internal_ram_)
        .push_back({index, address % region_bytes & ~3U, address % 4 * 8,
                    UINT32_MAX >> (32 - format.bits),
                    format.is_signed ? 1U << (format.bits - 1) : 0});
  }
}

void RowReader::read_fields(std::span<const Field> fields, emulator::ByteView ram,
                            std::span<std::int64_t> raws) {
  for (const Field& field : fields) {
    std::uint32_t word = 0;
    std::memcpy(&word, &ram[field.offset], sizeof word);
    raws[field.watch] =
        std::int64_t{(word >> field.shift & field.mask) ^ field.sign_bit} - field.sign_bit;
  }
}

void RowReader::read(const emulator::Console& console, symbols::Reader& reader,
                     std::span<std::int64_t> raws, std::vector<std::size_t>& unread) const {
  read_fields(in_work_ram_, console.work_ram(), raws);
  read_fields(in_internal_ram_, console.internal_ram(), raws);
  unread.clear();
  for (const std::size_t watch : others_) {
    const std::optional<std::int64_t> raw = watched_[watch].read(reader);
    if (!raw) unread.push_back(watch);
    raws[watch] = raw.value_or(0);
  }
}

}  // namespace framelock::machines
