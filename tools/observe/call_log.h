#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "tools/gba/emulator/observer.h"
#include "tools/gba/symbols/symbols.h"

namespace framelock::observe {

// Follows a console's calls and returns, and adds each instruction's cycles to the chain of calls
// that led to it. It looks up no name.
class CallLog final : public emulator::Observer {
 public:
  // The first two calls have no code. All others descend from one of them.
  static constexpr std::size_t program = 0;
  static constexpr std::size_t interrupts = 1;

  // One function, as one chain of calls reaches it. A recursion is a single call.
  struct Call {
    std::size_t caller = 0;  // which comes before it
    std::uint32_t site = 0;  // within the instruction that calls
    symbols::CodeRange code = {};
    const symbols::Symbol* symbol = nullptr;  // at which `code` starts, if any
    std::vector<std::uint64_t> cycles = {};   // for each halfword of `code`
    std::uint32_t recent_cycles = 0;
  };

  // The console stands where the log begins.
  CallLog(const symbols::Symbols& symbols, const emulator::Target& console);

  Needs needs() const override { return {.runs = true, .every_iteration = true}; }
  void on_run(const emulator::InstructionRun& run) override;

  std::span<const Call> calls() const { return calls_; }

  // Returns the cycles of an interrupt that the console has just taken, which no run has counted
  // yet.
  std::uint32_t pending_interrupt_cycles(const emulator::Target& console) const;

  // Returns the cycles of each call that has run since this was last asked.
  std::vector<std::pair<std::size_t, std::uint32_t>> take_recent();

 private:
  struct Frame {
    std::size_t call = 0;
    std::uint32_t return_address = 0;
    bool is_interrupt = false;
    // These are of its last call to a place within itself.
    std::uint32_t stub = 0;
    std::uint32_t stub_return = 0;
  };

  // An answer of `call_of`.
  struct Cached {
    std::uint64_t caller_and_site = 0;
    std::uint32_t address = 1;
    std::uint32_t call = 0;
  };

  static constexpr std::size_t cache_size = 1 << 14;

  // Returns a call with only its code and its symbol.
  Call function_around(std::uint32_t address) const;
  std::size_t call_of(std::size_t caller, std::uint32_t site, std::uint32_t address);
  void push(Frame frame);
  void enter(std::uint32_t site, std::uint32_t address, std::uint32_t return_address);
  void move_to(std::uint32_t address);
  void follow_jump(const emulator::InstructionRun& run);
  bool return_to(std::uint32_t address, bool is_from_bios);

  const symbols::ElfImage& image_;
  std::vector<Call> calls_ = std::vector<Call>(2);
  // The keys are a caller, a site and the start of the code that it calls.
  std::map<std::tuple<std::size_t, std::uint32_t, std::uint32_t>, std::size_t> callees_;
  std::vector<Cached> cache_ = std::vector<Cached>(cache_size);
  std::vector<Frame> stack_;
  std::vector<std::size_t> recent_calls_;
  std::uint32_t next_ = 0;  // where the last run led
};

}  // namespace framelock::observe
