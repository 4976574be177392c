#include "tools/gba/emulator/cpu_hooks.h"

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <utility>

namespace framelock::emulator {
namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local CpuHooks* current = nullptr;

// This is mGBA's own handler of jumps, which is the same for every core.
decltype(ARMMemory::setActiveRegion) usual_jump = nullptr;

// Does that handler's work for a jump within one region, which saves 5% of a busy game's time.
bool jumps_within_region(GBA& gba, ARMCore& cpu, std::uint32_t address) {
  const auto region = static_cast<int>(address >> BASE_OFFSET);
  if (region != gba.memory.activeRegion || address == gba.idleLoop) return false;
  gba.lastJump = address;
  gba.memory.lastPrefetchedPc = 0;
  std::uint32_t& mask = cpu.memory.activeMask;
  mask = cpu.cpsr.t != 0 ? mask | WORD_SIZE_THUMB : mask & -WORD_SIZE_ARM;
  return true;
}

}  // namespace

CpuHooks::Scope::Scope(CpuHooks* cpu_hooks) : outer_(std::exchange(current, cpu_hooks)) {}
CpuHooks::Scope::~Scope() { current = outer_; }

void CpuHooks::take_over_log() {
  static const int debug_prints = mLogCategoryById("gba.debug");
  static mLogger logger{
      .log = [](mLogger*, int category, mLogLevel level, const char* format, va_list arguments) {
        if (current == nullptr) return;
        if (category != debug_prints) {
          return current->bad_accesses_.note_log(category, level, format, arguments);
        }
        std::array<char, sizeof(GBA::debugString) + 1> line{};
        std::vsnprintf(line.data(), line.size(), format, arguments);
        current->print(line.data(), level == mLOG_FATAL);
      }};
  static std::once_flag once;
  std::call_once(once, mLogSetDefaultLogger, &logger);
}

CpuHooks::CpuHooks(mCore& core, SyncRule rule, std::uint32_t rom_bytes)
    : gba_(board_of(core)),
      cpu_(*gba_.cpu),
      rule_(std::move(rule)),
      code_bytes_(rom_bytes),
      clock_(gba_),
      process_events_(cpu_.irqh.processEvents),
      waits_(gba_, clock_),
      bad_accesses_(gba_) {
  state.log.fill('\n');
  state.is_at_sync = rule_.kind == SyncRule::Kind::frame;
  mCoreCallbacks callbacks{.context = this, .keysRead = on_keys_read};
  static std::once_flag once;
  std::call_once(once, [&] { usual_jump = cpu_.memory.setActiveRegion; });
  cpu_.memory.setActiveRegion = on_jump;
  if (finds_crashes_) {
    cpu_.irqh.hitIllegal = on_bad_instruction;
    cpu_.irqh.hitStub = on_coprocessor;
    cpu_.irqh.bkpt16 = cpu_.irqh.bkpt32 = on_breakpoint;
  }
  if (!rule_.functions.empty()) {
    const auto [first, last] = std::ranges::minmax(rule_.functions, {}, &SyncRule::Function::entry);
    first_entry_ = first.entry;
    entries_span_ = last.entry - first.entry + 1;
  }
  core.addCoreCallbacks(&core, &callbacks);
}

bool CpuHooks::step_a_while(Observer& observer, bool may_skip) {
  waits_.before_running(may_skip);
  if (!stepper_.run_to_event(observer)) return false;
  cpu_.irqh.processEvents(&cpu_);
  find_stop();
  return true;
}

void CpuHooks::leave_sync() {
  state.is_at_sync = false;
  state.frame_of_last_sync = gba_.video.frameCounter;
  state.lets_next_read_pass =
      rule_.kind == SyncRule::Kind::keys || rule_.kind == SyncRule::Kind::keys_once;
}

void CpuHooks::save(Bytes& snapshot) const {
  put(snapshot, state.frame_of_last_sync, state.is_at_sync, state.lets_next_read_pass, state.log,
      state.crash.has_value());
  if (state.crash) put(snapshot, *state.crash);
  clock_.save(snapshot);
  waits_.save(snapshot);
  bad_accesses_.save(snapshot);
}

void CpuHooks::load(ByteView& snapshot) {
  bool has_crashed = false;
  take(snapshot, state.frame_of_last_sync, state.is_at_sync, state.lets_next_read_pass, state.log,
       has_crashed);
  state.crash.reset();
  if (has_crashed) take(snapshot, state.crash.emplace());
  clock_.load(snapshot);
  stepper_.restart();
  waits_.load(snapshot);
  bad_accesses_.load(snapshot);
}

// About one instruction in seven comes here.
void CpuHooks::on_jump(ARMCore* cpu, std::uint32_t address) {
  CpuHooks* const cpu_hooks = current;
  if (cpu_hooks == nullptr) return usual_jump(cpu, address);
  BusyWaitDetector& waits = cpu_hooks->waits_;
  waits.count_jump();
  const bool needs_more =
      !cpu_hooks->is_ordinary_target(address) ||
      (waits.wants_jump(address) && !waits.try_note_untraced_iteration(address));
  if (needs_more) [[unlikely]]
    return on_rare_jump(cpu, address);
  if (!jumps_within_region(cpu_hooks->gba_, *cpu, address)) usual_jump(cpu, address);
}

// It stands apart so that `on_jump` need save no registers.
[[gnu::noinline]] void CpuHooks::on_rare_jump(ARMCore* cpu, std::uint32_t address) {
  CpuHooks& cpu_hooks = *current;
  const bool is_ordinary = cpu_hooks.is_ordinary_target(address);
  if (!is_ordinary && cpu_hooks.finds_crashes_) cpu_hooks.check_jump(address);
  if (cpu_hooks.waits_.wants_jump(address)) cpu_hooks.waits_.note_jump(address);
  if (!is_ordinary || !jumps_within_region(cpu_hooks.gba_, *cpu, address)) usual_jump(cpu, address);
}

bool CpuHooks::is_ordinary_target(std::uint32_t address) const {
  const bool is_in_code = address - BASE_CART0 < code_bytes_ || is_work_ram(address);
  return is_in_code && address - first_entry_ >= entries_span_;
}

void CpuHooks::check_jump(std::uint32_t address) {
  // The BIOS returns from an interrupt to wherever that struck, which is no call.
  if (gba_.lastJump < SIZE_BIOS && cpu_.privilegeMode != MODE_IRQ) return;
  if (calls_tick_function(address)) {
    state.is_at_sync = true;
    return stop(false);
  }
  if (!may_hold_code(address)) crash(Crash::Kind::wild_jump, address);
}

// A jump to its start from its own body is a loop, unless it has just set the return address.
bool CpuHooks::calls_tick_function(std::uint32_t address) const {
  const auto function = std::ranges::find(rule_.functions, address, &SyncRule::Function::entry);
  if (function == rule_.functions.end()) return false;
  const std::uint32_t end = address + std::max(function->size, 1U);
  const std::uint32_t run_start = gba_.lastJump;
  const std::uint32_t return_address = cpu_.gprs[ARM_LR] & ~1U;
  const bool is_from_inside = run_start >= address && run_start < end;
  return !is_from_inside || (return_address > run_start && return_address < end);
}

bool CpuHooks::may_hold_code(std::uint32_t address) const {
  const std::uint32_t region = address >> BASE_OFFSET;
  // A call of a null pointer would quietly start the game again.
  if (region == REGION_BIOS) return address != 0 && address < SIZE_BIOS;
  if (region >= REGION_CART0 && region <= REGION_CART2_EX) {
    return address % SIZE_CART0 < code_bytes_ || (address & 0xFF'FFFE) == AGB_PRINT_FLUSH_ADDR;
  }
  return region >= REGION_WORKING_RAM && region <= REGION_OAM && region != REGION_IO;
}

void CpuHooks::on_bad_instruction(ARMCore*, std::uint32_t) {
  current->crash(Crash::Kind::bad_instruction, running_address(current->cpu_));
}

// Only number 14 is there to answer, which is the CPU's own debug unit.
void CpuHooks::on_coprocessor(ARMCore* cpu, std::uint32_t opcode) {
  constexpr std::uint32_t debug_unit = 14;
  if ((opcode >> 8 & 0xF) != debug_unit) on_bad_instruction(cpu, opcode);
}

// The ARM7TDMI is older than BKPT, so that is undefined too.
void CpuHooks::on_breakpoint(ARMCore*, int) {
  current->crash(Crash::Kind::breakpoint, running_address(current->cpu_));
}

void CpuHooks::on_keys_read(void* context) {
  CpuHooks& cpu_hooks = *static_cast<CpuHooks*>(context);
  State& state = cpu_hooks.state;
  // A DMA may read the register too.
  if (&cpu_hooks != current || cpu_hooks.gba_.performingDMA != 0) return;
  if (std::exchange(state.lets_next_read_pass, false)) return;
  const bool is_due = cpu_hooks.rule_.kind == SyncRule::Kind::keys ||
                      (cpu_hooks.rule_.kind == SyncRule::Kind::keys_once &&
                       cpu_hooks.gba_.video.frameCounter != state.frame_of_last_sync);
  if (!is_due || cpu_hooks.running_instruction().mnemonic != ARM_MN_LDR) return;
  state.is_at_sync = true;
  cpu_hooks.stop(true);
}

ARMInstructionInfo CpuHooks::running_instruction() const {
  return instruction_at(cpu_, running_address(cpu_), is_in_thumb(cpu_));
}

// mGBA's loop then ends with this instruction, and handles no event, such as an interrupt.
void CpuHooks::stop(bool takes_instruction_back) {
  if (stop_) return;
  stop_ = {cpu_.regs,
           cpu_.cycles,
           cpu_.nextEvent,
           cpu_.prefetch[0],
           gba_.memory.lastPrefetchedPc,
           takes_instruction_back};
  if (takes_instruction_back) stepper_.take_back();
  cpu_.nextEvent = 0;
  cpu_.irqh.processEvents = [](ARMCore*) {};
}

void CpuHooks::settle_stop() {
  cpu_.irqh.processEvents = process_events_;
  cpu_.nextEvent = stop_->next_event;
  if (stop_->is_taken_back) take_back(*stop_);
  stop_.reset();
}

// The keys that the game is about to read are not known yet, so the read must happen again.
void CpuHooks::take_back(const Stop& stop) {
  cpu_.regs = stop.registers;
  ARMInstructionInfo load = running_instruction();
  if (cpu_.executionMode == MODE_ARM && (load.memory.format & ARM_MEMORY_WRITEBACK) != 0) {
    // mGBA moves the base register before it loads.
    load.memory.format &= ~ARM_MEMORY_POST_INCREMENT;
    const std::uint32_t base = cpu_.gprs[load.memory.baseReg];
    const std::uint32_t offset = ARMResolveMemoryAccess(&load, &cpu_.regs, 0) - base;
    cpu_.gprs[load.memory.baseReg] = static_cast<std::int32_t>(base - offset);
  }
  cpu_.gprs[ARM_PC] -= static_cast<std::int32_t>(instruction_bytes(cpu_));
  cpu_.prefetch[0] =
      opcode_at(cpu_, cpu_.gprs[ARM_PC] - instruction_bytes(cpu_), is_in_thumb(cpu_));
  cpu_.prefetch[1] = stop.next_opcode;
  cpu_.cycles = stop.cycles;
  gba_.memory.lastPrefetchedPc = stop.last_prefetched;
}

void CpuHooks::crash(Crash::Kind kind, std::uint32_t address) {
  if (state.crash) return;
  state.crash = {kind, address, gba_.lastJump, static_cast<std::uint32_t>(cpu_.gprs[ARM_LR])};
  stop(false);
}

// mGBA ends a game that prints at its fatal level, which is how agb and others panic.
void CpuHooks::print(std::string_view line, bool is_fatal) {
  if (is_fatal && finds_crashes_ && !state.crash) {
    crash(Crash::Kind::fatal_print, running_address(cpu_));
    std::ranges::copy(line, state.crash->message.begin());
    return;
  }
  auto& log = state.log;
  const auto free = std::shift_left(log.begin(), log.end(), std::ssize(line) + 1);
  *std::ranges::copy(line, free).out = '\n';
}

}  // namespace framelock::emulator
