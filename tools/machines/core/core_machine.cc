#include "tools/machines/core/core_machine.h"

#include <fmt/core.h>

#include <cstring>

#include "tools/base/file.h"
#include "tools/machines/core/pose_reader.h"
#include "tools/machines/core/remote_core.h"

namespace framelock::machines {
using formats::first_game_column;
using formats::Value;
namespace {

class CoreMachine final : public Machine {
 public:
  CoreMachine(ForkServer& server, std::span<const std::uint8_t> tuning)
      : Machine(server.layout().columns),
        library_(server.library()),
        layout_(server.layout()),
        core_(server, tuning) {}

  void announce(std::span<const formats::Hold> holds) override { core_.plan_replay(holds); }
  void prefetch(std::span<const formats::Hold> holds) override { core_.plan_guess(holds); }
  void step(const sim::Pads& pads) override { core_.step(pads); }
  void finish() override { core_.finish(); }

  void play_branches(std::span<const Branch> branches, const BranchPlayer& play) override {
    core_.play_branches(branches, play);
  }

  Value read(std::size_t seat, std::size_t column) const override {
    return {core_.fields()[column - first_game_column].read(core_.record(), seat)};
  }

  void show(std::size_t seat, std::span<Value> row) override {
    const std::uint8_t* const record = core_.record();
    for (Value* value = &row[first_game_column]; const Member& field : core_.fields()) {
      value++->raw = field.read(record, seat);
    }
  }

  Pose pose(std::size_t seat) const override {
    return pose_reader_ && !core_.has_views() ? pose_reader_->read(core_.record(), seat)
                                              : Machine::pose(seat);
  }

  std::vector<std::string> warnings() const override {
    const auto offset = core_.untraced_change();
    if (!offset) return {};
    return {fmt::format(
        "{}: byte {} of the state changes, and no field covers it, so no golden checks it",
        printable_path(library_.path), *offset)};
  }

  Bytes plain_state() const override {
    const auto state = core_.snapshot().first(layout_.state_size);
    return {state.begin(), state.end()};
  }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    layout_.fields[column - first_game_column].write(core_.edit(), seat, raw);
  }

  void hold_before(const sim::Pads& pads) override {
    std::memcpy(core_.edit() + layout_.snapshot_size - sizeof pads, &pads, sizeof pads);
  }

  void save(Bytes& bytes) const override {
    const auto snapshot = core_.snapshot();
    bytes.insert(bytes.end(), snapshot.begin(), snapshot.end());
  }

  void load(std::span<const std::uint8_t> snapshot) override { core_.load(snapshot); }

  bool is_saved_whole() const override { return library_.is_self_contained; }

 private:
  const LibraryFile& library_;
  const CoreLayout& layout_;
  std::optional<PoseReader> pose_reader_ = PoseReader::of(layout_);
  mutable RemoteCore core_;  // a snapshot may have to be fetched
};

}  // namespace

std::unique_ptr<Machine> start_core(ForkServer& server, std::span<const std::uint8_t> tuning) {
  return std::make_unique<CoreMachine>(server, tuning);
}

}  // namespace framelock::machines
