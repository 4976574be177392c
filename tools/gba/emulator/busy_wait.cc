#include "tools/gba/emulator/busy_wait.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <utility>

namespace framelock::emulator {
namespace {

constexpr int max_instructions_a_turn = 32;
// The first turn may still bring an old value up to date, in a register or on the stack.
constexpr int max_turns = 3;

// Timers count between events, and reading the keys, wave RAM or a save chip has side effects.
bool is_steady(std::uint32_t address) {
  const std::uint32_t region = address >> BASE_OFFSET;
  if (region != REGION_IO) {
    return region == REGION_WORKING_RAM || region == REGION_WORKING_IRAM ||
           (region >= REGION_CART0 && region < REGION_CART2_EX);
  }
  const auto is_among = [word = (address - BASE_IO) & ~3U](unsigned first, unsigned last) {
    return word >= first && word <= last;
  };
  return is_among(REG_DISPCNT, REG_DISPSTAT) || is_among(REG_DMA0SAD_LO, REG_DMA3CNT_LO) ||
         is_among(REG_SIOMULTI0, REG_SIOCNT) || is_among(REG_RCNT, REG_RCNT) ||
         is_among(REG_IE, REG_IME);
}

// Returns the word of work RAM at that address, with `margin` words on each side. It is empty for
// any other address.
std::span<const std::uint32_t> ram_around(const GBA& gba, std::uint32_t address,
                                          std::size_t margin) {
  std::span<const std::uint32_t> ram;
  if (address >> BASE_OFFSET == REGION_WORKING_RAM) ram = {gba.memory.wram, SIZE_WORKING_RAM / 4};
  if (address >> BASE_OFFSET == REGION_WORKING_IRAM)
    ram = {gba.memory.iwram, SIZE_WORKING_IRAM / 4};
  const std::size_t index = address / 4 & (ram.size() - 1);
  if (index < margin || index + margin >= ram.size()) return {};
  return ram.subspan(index - margin, 2 * margin + 1);
}

// While it lives, it sees each of the CPU's accesses and calls of the BIOS.
class AccessMonitor {
 public:
  explicit AccessMonitor(GBA& gba) : gba_(gba), bus_(gba.cpu->memory), traps_(gba.cpu->irqh) {
    ARMMemory& bus = gba.cpu->memory;
    bus.load32 = load<&ARMMemory::load32>;
    bus.load16 = load<&ARMMemory::load16>;
    bus.load8 = load<&ARMMemory::load8>;
    bus.loadMultiple = load_multiple;
    bus.store32 = store<&ARMMemory::store32, 0>;
    bus.store16 = store<&ARMMemory::store16, 0>;
    bus.store8 = store<&ARMMemory::store8, 0>;
    bus.storeMultiple = store<&ARMMemory::storeMultiple, max_registers>;
    gba.cpu->irqh.swi16 = call_bios<&ARMInterruptHandler::swi16>;
    gba.cpu->irqh.swi32 = call_bios<&ARMInterruptHandler::swi32>;
  }

  ~AccessMonitor() {
    std::memcpy(&gba_.cpu->memory, &bus_, offsetof(ARMMemory, activeRegion));
    gba_.cpu->irqh.swi16 = traps_.swi16;
    gba_.cpu->irqh.swi32 = traps_.swi32;
    current = outer_;
  }

  AccessMonitor(const AccessMonitor&) = delete;
  AccessMonitor& operator=(const AccessMonitor&) = delete;

  bool has_side_effect = false;
  bool has_changed_ram = false;

 private:
  static constexpr std::size_t max_registers = 16;

  template <auto Usual>
  static std::uint32_t load(ARMCore* cpu, std::uint32_t address, int* cycles) {
    current->has_side_effect |= !is_steady(address);
    return (current->bus_.*Usual)(cpu, address, cycles);
  }

  static std::uint32_t load_multiple(ARMCore* cpu, std::uint32_t address, int mask,
                                     LSMDirection direction, int* cycles) {
    current->has_side_effect |= ram_around(current->gba_, address, max_registers).empty();
    return current->bus_.loadMultiple(cpu, address, mask, direction, cycles);
  }

  template <auto Usual, std::size_t Margin, class Result, class... Rest>
  static Result store(ARMCore* cpu, std::uint32_t address, Rest... rest) {
    struct RamComparison {
      std::span<const std::uint32_t> ram;
      std::array<std::uint32_t, 2 * Margin + 1> before{};
      ~RamComparison() {
        current->has_changed_ram |= !std::equal(ram.begin(), ram.end(), before.begin());
      }
    } comparison{ram_around(current->gba_, address, Margin)};
    std::ranges::copy(comparison.ram, comparison.before.begin());
    current->has_side_effect |= comparison.ram.empty();
    return (current->bus_.*Usual)(cpu, address, rest...);
  }

  template <auto Usual>
  static void call_bios(ARMCore* cpu, int function) {
    current->has_side_effect = true;
    (current->traps_.*Usual)(cpu, function);
  }

  // mGBA's hooks carry no context.
  [[gnu::tls_model("initial-exec")]] static constinit inline thread_local AccessMonitor* current =
      nullptr;

  // A write to the link port runs the other consoles, each with a monitor of its own.
  AccessMonitor* outer_ = std::exchange(current, this);
  GBA& gba_;
  ARMMemory bus_;
  ARMInterruptHandler traps_;
};

// This is all that an instruction can change, except memory and the time.
struct LoopState {
  explicit LoopState(const GBA& gba)
      : last_jump(gba.lastJump),
        last_prefetched(gba.memory.lastPrefetchedPc),
        bios_prefetch(gba.memory.biosPrefetch),
        is_halt_pending(gba.haltPending) {
    std::memcpy(words.data(), gba.cpu, sizeof words);
    words[offsetof(ARMCore, cycles) / 4] = 0;
  }

  bool operator==(const LoopState&) const = default;

  std::array<std::uint32_t, offsetof(ARMCore, memory) / 4> words;
  std::uint32_t last_jump;
  std::uint32_t last_prefetched;
  std::uint32_t bios_prefetch;
  bool is_halt_pending;
};

}  // namespace

bool BusyWaitSkipper::skip(GBA& gba) {
  ARMCore& cpu = *gba.cpu;
  AccessMonitor monitor(gba);
  const std::int32_t start = cpu.gprs[ARM_PC];
  for (int turn = 0; turn < max_turns; ++turn) {
    const LoopState before(gba);
    const std::int32_t cycles_before = cpu.cycles;
    monitor.has_changed_ram = false;
    int instructions = 0;
    do {
      if (monitor.has_side_effect || ++instructions > max_instructions_a_turn) return false;
      if (cpu.cycles >= cpu.nextEvent) return true;
      ARMRun(&cpu);
    } while (cpu.gprs[ARM_PC] != start);
    if (monitor.has_side_effect) return false;
    if (monitor.has_changed_ram || LoopState(gba) != before) continue;
    const std::int32_t period = cpu.cycles - cycles_before;
    if (period > 0 && cpu.cycles < cpu.nextEvent) {
      cpu.cycles += (cpu.nextEvent - cpu.cycles) / period * period;
    }
    return true;
  }
  return false;
}

}  // namespace framelock::emulator
