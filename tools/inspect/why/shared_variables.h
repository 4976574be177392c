#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/gba/emulator/console.h"
#include "tools/machines/rom/row_reader.h"
#include "tools/observe/build.h"

namespace framelock::inspect {

// Each of these is an index into a pair of things.
enum Side : std::uint8_t { old_side, new_side };
inline constexpr std::array<Side, 2> both_sides{old_side, new_side};

// The numbers that two builds both have, matched by their paths. A local is added once its function
// has been seen running at a sync point.
class SharedVariables {
 public:
  struct Variable {
    const symbols::ListedVariable& any() const {
      return *sides[sides[new_side] != nullptr ? new_side : old_side];
    }
    bool is_hardware() const { return any().file.empty(); }

    std::array<const symbols::ListedVariable*, 2> sides{};  // a local may so far lack one
    std::array<std::uint32_t, 2> holder{};  // an instruction of a local's function; 0 for a global
  };

  // A raw value for each variable, or Value::unreadable.
  using Row = std::vector<std::int64_t>;

  // It has the paths that hold one of the patterns. With none, it has the game's own, and the
  // hardware's sprites, palette and display registers.
  SharedVariables(const std::array<observe::Build, 2>& builds,
                  std::span<const std::string> patterns);
  SharedVariables(const SharedVariables&) = delete;
  SharedVariables& operator=(const SharedVariables&) = delete;

  std::size_t size() const { return variables_.size(); }
  const Variable& operator[](std::size_t index) const { return variables_[index]; }

  // The console stands at a sync point. Each side may have a thread of its own.
  void read(Side side, const emulator::Console& console, Row& row);

  // Adds the locals of the code that `read` has newly met. Returns whether there were any.
  bool add_new_locals();

  // No row has these.
  const std::vector<Variable>& constants() const { return constants_; }

 private:
  struct Reader {
    const symbols::Symbols* symbols = nullptr;
    std::deque<symbols::Listing> listings = {};
    std::vector<machines::Watched> globals = {};
    std::optional<machines::RowReader> global_reader = {};
    std::vector<std::size_t> unread = {};
    // For each instruction that has been on the stack, the locals that are in scope there.
    std::map<std::uint32_t, std::vector<std::size_t>> locals = {};
    std::vector<std::uint32_t> new_places = {};
  };

  symbols::Listing& list(Side side, symbols::ListOptions options);
  void add_globals();

  std::vector<std::string> patterns_;
  std::array<Reader, 2> readers_;
  std::vector<Variable> variables_;  // the globals come first
  std::vector<Variable> constants_;
  std::unordered_map<std::string, std::size_t> locals_by_path_;
};

}  // namespace framelock::inspect
