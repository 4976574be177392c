#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/gba/symbols/cursor.h"
#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/locals.h"
#include "tools/gba/symbols/parts.h"
#include "tools/gba/symbols/rust_local.h"
#include "tools/gba/symbols/watch.h"

namespace framelock::symbols {

// Turns paths into watches. The caller holds the file's mutex. Its InputError names no file.
class Resolver {
 public:
  explicit Resolver(std::shared_ptr<const DebugFile> file);

  const DebugFile& file() const { return *file_; }
  const ElfImage& image() const { return file_->image(); }
  const DebugIndex& index() const { return index_; }
  Types& types() { return types_; }

  // Works like `group_variables` for one entry of the index, and keeps the result.
  const std::vector<Variable>& variables_of(const std::vector<Instance>& instances);

  Watch resolve(const Path& path, std::optional<double> scale);

  // Works like `resolve` for each of up to `most` numbers that the path stands for.
  Parts resolve_parts(const Path& path, std::optional<double> scale,
                      std::span<const std::string> except, std::size_t most);

  PathCursor cursor_at(const Variable& variable, std::span<const PathStep> steps = {});

  // Returns nothing if the compiler has not kept the leaf where it can be read.
  std::optional<Watch> bind(const Variable& variable, Leaf leaf);

  // These find no volatile and no local. The path must resolve, and the address lie in the symbol.
  std::optional<Global> global_at(const Path& path);
  std::optional<Global> global_at(const Symbol& symbol, std::uint32_t address);

  // Returns why the game would ignore a write to this symbol, if DWARF shows a reason, or else "".
  std::string why_unwritable(const Symbol& symbol);

 private:
  std::string why_unreadable(const Variable& variable, std::string_view path) const;
  std::shared_ptr<const RustLocal> rust_local(const Variable& variable);
  std::optional<Variable> variable_of(const Symbol& symbol) const;
  std::string why_unwritable(const Variable& variable, const Leaf& leaf) const;

  std::shared_ptr<const DebugFile> file_;
  DebugIndex index_;
  Types types_;
  Locals locals_;
  std::unordered_map<const std::vector<Instance>*, std::vector<Variable>> groups_;
  std::shared_ptr<SlotCheck> slot_check_;  // null until a Rust local needs it
  std::unordered_map<const void*, std::shared_ptr<const RustLocal>> rust_locals_;
};

// Says why a local cannot be read, and what to add so that it can.
std::string refusal_of_local(const Variable& variable);

// Returns the error message for a variable in an overlay whose loading cannot be seen.
std::string refusal_of_overlay(std::string_view name);

}  // namespace framelock::symbols
