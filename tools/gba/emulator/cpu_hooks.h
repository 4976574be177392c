#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tools/gba/emulator/bad_access_counter.h"
#include "tools/gba/emulator/busy_wait.h"
#include "tools/gba/emulator/cpu_clock.h"
#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/snapshot.h"
#include "tools/gba/emulator/stepper.h"
#include "tools/gba/emulator/sync_rule.h"

namespace framelock::emulator {

// Hooks one console's CPU, so as to stop it at its sync points and at a crash, and to hear what it
// prints. It patches no code and takes no emulated time: the game cannot tell that it is there.
class CpuHooks {
 public:
  // This is the part that belongs in a snapshot.
  struct State {
    std::optional<Crash> crash;
    std::uint32_t frame_of_last_sync = UINT32_MAX;
    bool is_at_sync = false;
    bool lets_next_read_pass = false;  // the one that it stopped before
    std::array<char, 2048> log{};      // its end, padded in front with line breaks
  };

  // mGBA's hooks carry no context, so they go to the thread's current CpuHooks, which a Scope sets.
  class Scope {
   public:
    explicit Scope(CpuHooks* cpu_hooks);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    CpuHooks* outer_;
  };

  // Call this before any core is made, or mGBA reports each BIOS call on standard output.
  static void take_over_log();

  // The code of a cartridge ends at `rom_bytes`. With no sync rule, crashes are not looked for.
  CpuHooks(mCore& core, SyncRule rule, std::uint32_t rom_bytes);
  CpuHooks(const CpuHooks&) = delete;
  CpuHooks& operator=(const CpuHooks&) = delete;

  // Runs the CPU to its next event, sync point or crash. It needs a Scope.
  void run_a_while() {
    waits_.before_running(/*may_skip=*/true);
    ARMRunLoop(&cpu_);
    find_stop();
  }

  // Does the same through the stepper. Returns false if that reached its limit.
  bool step_a_while(Observer& observer, bool may_skip);

  void leave_sync();

  const CpuClock& clock() const { return clock_; }
  Stepper& stepper() { return stepper_; }
  BusyWaitDetector& waits() { return waits_; }
  BadAccessCounter& bad_accesses() { return bad_accesses_; }

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

  State state;

 private:
  // The CPU as a hook found it, in the middle of an instruction.
  struct Stop {
    ARMRegisterFile registers;
    std::int32_t cycles;
    std::int32_t next_event;
    std::uint32_t next_opcode;
    std::uint32_t last_prefetched;
    bool is_taken_back;
  };

  void find_stop() {
    if (stop_) [[unlikely]] {
      settle_stop();
    } else if (rule_.kind == SyncRule::Kind::frame) {
      state.is_at_sync = gba_.video.frameCounter != state.frame_of_last_sync;
    }
  }

  static void on_jump(ARMCore* cpu, std::uint32_t address);
  static void on_rare_jump(ARMCore* cpu, std::uint32_t address);
  static void on_bad_instruction(ARMCore* cpu, std::uint32_t opcode);
  static void on_coprocessor(ARMCore* cpu, std::uint32_t opcode);
  static void on_breakpoint(ARMCore* cpu, int comment);
  static void on_keys_read(void* context);

  bool is_ordinary_target(std::uint32_t address) const;
  void check_jump(std::uint32_t address);
  bool calls_tick_function(std::uint32_t address) const;
  bool may_hold_code(std::uint32_t address) const;
  ARMInstructionInfo running_instruction() const;
  void stop(bool takes_instruction_back);
  void settle_stop();
  void take_back(const Stop& stop);
  void crash(Crash::Kind kind, std::uint32_t address);
  void print(std::string_view line, bool is_fatal);

  GBA& gba_;
  ARMCore& cpu_;
  SyncRule rule_;
  bool finds_crashes_ = rule_.kind != SyncRule::Kind::none;
  std::uint32_t code_bytes_;
  std::uint32_t first_entry_ = 0;
  std::uint32_t entries_span_ = 0;
  CpuClock clock_;
  decltype(ARMInterruptHandler::processEvents) process_events_;
  std::optional<Stop> stop_;
  Stepper stepper_{cpu_, clock_};
  BusyWaitDetector waits_;
  BadAccessCounter bad_accesses_;
};

}  // namespace framelock::emulator
