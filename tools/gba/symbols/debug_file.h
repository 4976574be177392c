#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <unordered_map>

#include "tools/gba/symbols/code_map.h"
#include "tools/gba/symbols/die.h"
#include "tools/gba/symbols/elf_image.h"

namespace framelock::symbols {

// What the unwind tables say at one address.
struct FrameRule {
  struct Saved {
    enum class Kind { untouched, on_stack, in_register, lost };
    Kind kind = Kind::untouched;
    std::uint32_t where = 0;  // an offset from the CFA, or a register's number
  };

  std::uint32_t cfa_register = 0;
  std::uint32_t cfa_offset = 0;
  std::array<Saved, 15> registers;
};

// An ELF with libdw's handle on it. Watches of locals share it, since they unwind by its tables.
class DebugFile {
 public:
  explicit DebugFile(std::filesystem::path file);

  const ElfImage& image() const { return image_; }

  // libdw is not thread-safe: hold this to use `dwarf` or anything that came from it.
  std::mutex& mutex() const { return dwarf_mutex_; }
  Dwarf* dwarf() const { return dwarf_.get(); }  // null if there is none

  CodeMap& code() const { return code_; }  // the caller holds `mutex`

  // Returns null where there is no table. Any thread that does not hold `mutex` may call it.
  const FrameRule* rule_at(std::uint32_t pc) const;

  const Symbol& main() const { return main_; }  // of size 0 if there is none

  // Returns whether `pc` is in `main`, beyond which there is only start-up code.
  bool is_outermost(std::uint32_t pc) const { return pc - main_.address < main_.size; }

 private:
  struct Close {
    void operator()(Dwarf* dwarf) const;
  };

  std::optional<FrameRule> read_rule(std::uint32_t pc) const;

  ElfImage image_;
  std::unique_ptr<Dwarf, Close> dwarf_;
  Symbol main_;
  mutable std::mutex dwarf_mutex_;
  mutable CodeMap code_;
  mutable std::shared_mutex rules_mutex_;
  mutable std::unordered_map<std::uint32_t, std::optional<FrameRule>> rules_;
};

}  // namespace framelock::symbols
