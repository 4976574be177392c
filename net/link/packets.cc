#include "net/link/packets.h"

#include <algorithm>

namespace framelock::link {
namespace {

constexpr int kind_bits = 2;
static_assert(std::variant_size_v<Packet> == 1 << kind_bits);

// Walks through a payload's bits, from the lowest of the first cell.
class BitCursor {
 public:
  // Calls `piece(cell, shift in the cell, shift in the value, mask)` for each cell of a field.
  void step(int bits, auto piece) {
    for (int done = 0; done < bits;) {
      const int width = std::min(bits - done, cell_bits - used_);
      piece(cell_, used_, done, (1U << width) - 1);
      done += width;
      used_ += width;
      if (used_ == cell_bits) {
        ++cell_;
        used_ = 0;
      }
    }
  }

  std::size_t cells() const { return cell_ + (used_ > 0 ? 1 : 0); }

 private:
  std::size_t cell_ = 0;
  int used_ = 0;
};

struct BitWriter {
  Payload payload;
  BitCursor cursor;

  void operator()(auto value, int bits) { write(static_cast<std::uint32_t>(value), bits); }

  void write(std::uint32_t value, int bits) {
    cursor.step(bits, [&](std::size_t cell, int to, int from, unsigned mask) {
      payload.cells[cell] |= static_cast<Word>((value >> from & mask) << to);
    });
    payload.size = cursor.cells();
  }
};

struct BitReader {
  const Payload& payload;
  BitCursor cursor;

  template <class Value>
  void operator()(Value& value, int bits) {
    value = static_cast<Value>(read(bits));
  }

  std::uint32_t read(int bits) {
    std::uint32_t value = 0;
    cursor.step(bits, [&](std::size_t cell, int from, int to, unsigned mask) {
      value |= (payload.cells[cell] >> from & mask) << to;
    });
    return value;
  }
};

Packet blank(std::uint32_t kind) {
  switch (kind) {
    case 0: return Hello{};
    case 1: return Inputs{};
    case 2: return Check{};
    default: return Farewell{};
  }
}

}  // namespace

Payload encode(Packet packet) {
  BitWriter writer;
  writer(packet.index(), kind_bits);
  std::visit([&](auto& body) { body.fields(writer); }, packet);
  return writer.payload;
}

std::optional<Packet> decode(const Payload& payload) {
  BitReader reader{payload};
  Packet packet = blank(reader.read(kind_bits));
  std::visit([&](auto& body) { body.fields(reader); }, packet);
  if (reader.cursor.cells() > payload.size) return std::nullopt;
  return packet;
}

}  // namespace framelock::link
