#pragma once

// LLVM gives a Rust local one stack slot for all its life, and goes on stating that slot after it
// has moved the fields into registers. It does the same to what a `&mut` or a Box points at. This
// looks in the instructions for evidence that the memory is up to date.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "tools/gba/symbols/borrows.h"
#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/object_uses.h"
#include "tools/gba/symbols/pieces.h"

namespace framelock::symbols {

// Each kind but the first shows that memory holds the true value. The last two also show that the
// game would see a write.
enum class Evidence {
  none,
  stored,  // the game stores the bytes in every iteration of its loop, or before it returns
  shown,   // a call may read them before they are next stored
  loaded,  // the function itself may load them before that
  shared,  // a call may read them before that, and may change them
};

// The verdict depends only on the ELF and on the calls in progress. The caller holds the file's
// mutex.
class SlotCheck {
 public:
  // Some bytes of a piece of a local, or of what a pointer in that piece leads to.
  struct Question {
    const AccessPath& route;
    const Piece& piece;
    std::span<const CodeRange> scope;
    std::span<const std::uint32_t> stack;  // a pc for each frame, from the local's own inward
    ByteSpan bytes;
    std::size_t pointers_followed = 0;
    // This is where the local holds the one pointer, unless calls may change that.
    std::optional<std::uint32_t> pointer_offset = {};
  };

  SlotCheck(const DebugFile& file, const DebugIndex& index)
      : image_(file.image()), uses_(image_, index), borrows_(file) {}

  Evidence evidence(const Question& question);

 private:
  // The bytes in question, as the function that holds a pointer to them sees them.
  struct Site {
    Object object;
    std::uint32_t instruction = 0;
    std::span<const CodeRange> scope;  // outside it, the memory may belong to something else
    ByteSpan bytes;
    bool is_indexed = false;
    std::vector<Holder> holders = {};  // with their offsets in the object
  };

  // What the function's instructions do to those bytes.
  struct Effects {
    std::map<std::uint32_t, Evidence> reads;
    Addresses stores;
    Addresses updates;  // those stores whose value comes from the bytes themselves
  };

  std::optional<std::uint32_t> instruction_at(const Symbol& function, std::uint32_t pc);
  bool move_to_method(Site& site, std::span<const std::uint32_t>& inner_stack);
  void move_to_innermost_holder(Site& site, std::span<const std::uint32_t> inner_stack);
  bool is_hidden_from(const Site& site, std::uint32_t call, const ObjectUses::ByInstruction& uses);
  Addresses calls_that_could_see(const Site& site);
  Effects effects_at(const Site& site);
  Evidence evidence_at(const Site& site);
  Evidence evidence_for_unknown_pointer(const Site& site);

  const ElfImage& image_;
  ObjectUses uses_;
  Borrows borrows_;
};

}  // namespace framelock::symbols
