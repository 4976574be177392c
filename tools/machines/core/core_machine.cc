#include "tools/machines/core/core_machine.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>

#include "tools/formats/file.h"
#include "tools/machines/core/guard.h"

namespace framelock::machines {
using formats::first_game_column;
using formats::Value;
namespace {

// Zeroed bytes between two wide stretches that cannot be touched, so that an index which runs off
// the state crashes the core, and spoils nothing of ours.
class FencedBytes {
 public:
  explicit FencedBytes(std::size_t size)
      : size_(size), room_(round_up(size + Member::slack, page)) {
    void* const all =
        mmap(nullptr, room_ + 2 * fence, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (all == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    all_ = static_cast<std::uint8_t*>(all);
    if (mprotect(all_ + fence, room_, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
    data_ = all_ + fence + room_ - round_up(size + Member::slack, alignment);
  }
  ~FencedBytes() { munmap(all_, room_ + 2 * fence); }
  FencedBytes(const FencedBytes&) = delete;
  FencedBytes& operator=(const FencedBytes&) = delete;

  std::uint8_t* data() const { return data_; }
  std::span<const std::uint8_t> bytes() const { return {data_, size_}; }

 private:
  static constexpr std::size_t page = 4096;
  static constexpr std::size_t fence = 64 * page;
  static constexpr std::size_t alignment = 64;

  static std::size_t round_up(std::size_t size, std::size_t unit) {
    return (size + unit - 1) / unit * unit;
  }

  std::size_t size_;
  std::size_t room_;
  std::uint8_t* all_;
  std::uint8_t* data_;
};

class CoreMachine final : public Machine {
 public:
  CoreMachine(Library& library, const Layout& layout, const FramelockRules& rules)
      : Machine(layout.columns),
        library_(library),
        layout_(layout),
        rules_(rules),
        copy_(library.borrow()),
        tick_(copy_->core().tick),
        guard_(copy_->memory()),
        state_(layout.state_size) {
    if (!guard_.survives([&] { copy_->core().start(state_.data(), &rules_); })) fail("start");
    globals_at_start_ = copy_->globals();
    state_at_start_.assign(state_.bytes().begin(), state_.bytes().end());
  }

  ~CoreMachine() override { library_.give_back(std::move(copy_)); }

  void step(const sim::Pads& pads) override {
    FramelockInput input;
    for (std::size_t seat = 0; seat < pads.size(); ++seat) {
      input.held[seat] = pads[seat].bits;
      input.pressed[seat] = pads[seat].bits & ~before_[seat].bits;
    }
    before_ = pads;
    if (!guard_.survives([&] { tick_(state_.data(), &rules_, &input); })) fail("tick");
  }

  Value read(std::size_t seat, std::size_t column) const override {
    return {layout_.fields[column - first_game_column].read(state_.data(), seat)};
  }

  void show(std::size_t seat, std::span<Value> row) override {
    const std::uint8_t* const state = state_.data();
    for (Value* value = &row[first_game_column]; const Member& field : layout_.fields) {
      value++->raw = field.read(state, seat);
    }
    if (seat == 0 && !untraced_change_) look_for_untraced_change();
  }

  std::vector<std::string> warnings() const override {
    if (!untraced_change_) return {};
    return {fmt::format(
        "{}: byte {} of the state changes, and no field covers it, so no golden checks it",
        formats::display(library_.path()), *untraced_change_)};
  }

  Bytes plain_state() const override { return {state_.bytes().begin(), state_.bytes().end()}; }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    layout_.fields[column - first_game_column].write(state_.data(), seat, raw);
  }

  void hold_before(const sim::Pads& pads) override { before_ = pads; }

  void save(Bytes& bytes) const override {
    const auto* const pads = reinterpret_cast<const std::uint8_t*>(before_.data());
    bytes.insert(bytes.end(), state_.bytes().begin(), state_.bytes().end());
    bytes.insert(bytes.end(), pads, pads + sizeof before_);
  }

  void load(std::span<const std::uint8_t> snapshot) override {
    std::memcpy(state_.data(), snapshot.data(), layout_.state_size);
    std::memcpy(static_cast<void*>(&before_), snapshot.data() + layout_.state_size, sizeof before_);
  }

  bool is_saved_whole() const override { return copy_->has_globals(globals_at_start_); }

 private:
  [[noreturn]] void fail(std::string_view function) const {
    const auto offset = guard_.last_offset();
    Fault fault(fmt::format("{} {} in {}{}", library_.path().string(), guard_.mishap(), function,
                            offset ? fmt::format(", at {:#x} for addr2line", *offset) : ""));
    fault.is_slow = guard_.has_hung();
    throw std::move(fault);
  }

  void look_for_untraced_change() {
    for (const auto [begin, end] : layout_.uncovered) {
      const std::uint8_t* const now = state_.data();
      if (std::memcmp(now + begin, &state_at_start_[begin], end - begin) == 0) continue;
      untraced_change_ = std::mismatch(now + begin, now + end, &state_at_start_[begin]).first - now;
      return;
    }
  }

  Library& library_;
  const Layout& layout_;
  const FramelockRules& rules_;
  std::unique_ptr<LibraryCopy> copy_;
  decltype(FramelockCore::tick) tick_;
  Guard guard_;
  FencedBytes state_;
  sim::Pads before_{};

  std::vector<std::byte> globals_at_start_;
  Bytes state_at_start_;
  std::optional<std::size_t> untraced_change_;
};

}  // namespace

std::unique_ptr<Machine> start_core(Library& library, const Layout& layout,
                                    const FramelockRules& rules) {
  return std::make_unique<CoreMachine>(library, layout, rules);
}

}  // namespace framelock::machines
