#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/debug_file.h"

namespace framelock::symbols {

struct StackFrame {
  std::uint32_t pc = 0;   // in a caller, within the instruction that calls
  std::uint32_t cfa = 0;  // the stack pointer on entry to the function
  std::array<Word, 15> r;
};

// Lists the frames of functions that have unwind tables, innermost first. It unwinds on demand.
class CallStack {
 public:
  CallStack(const DebugFile& file, const Target& target);

  const DebugFile& file() const { return file_; }

  // Returns null past the last frame that can be found. The pointer is valid until the next call.
  const StackFrame* frame(std::size_t depth);

 private:
  std::optional<CpuState> unwind(const CpuState& cpu);
  std::optional<CpuState> caller_by_rule(const CpuState& cpu, const FrameRule& rule,
                                         std::uint32_t cfa) const;

  const DebugFile& file_;
  const Target& target_;
  std::optional<CpuState> next_;
  int steps_left_ = 256;  // a damaged stack may loop
  std::vector<StackFrame> frames_;
};

}  // namespace framelock::symbols
