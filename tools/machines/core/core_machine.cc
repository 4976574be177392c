#include "tools/machines/core/core_machine.h"

#include <fmt/core.h>

#include <cstring>

#include "tools/base/file.h"
#include "tools/machines/core/pose_reader.h"
#include "tools/machines/core/remote_core.h"
#include "tools/machines/interfaces.h"

namespace framelock::machines {
using formats::first_game_column;
using formats::Value;
namespace {

class CoreMachine final : public Machine, public Lookahead, public Batching, public StateStruct {
 public:
  CoreMachine(ForkServer& server, std::span<const std::uint8_t> tuning)
      : Machine(server.layout().columns),
        library_(server.library()),
        layout_(server.layout()),
        core_(server, tuning) {}

  void announce(std::span<const formats::Hold> holds) override { core_.plan_replay(holds); }
  void prefetch(std::span<const formats::Hold> holds) override { core_.plan_guess(holds); }
  void step(const sim::Pads& pads) override { core_.step(pads); }

  void play_branches(std::span<const Branch> branches, const BranchPlayer& play) override {
    core_.play_branches(branches, play);
  }

  Value read(std::size_t seat, std::size_t column) const override {
    return {core_.fields()[column - first_game_column].read(core_.record(), seat)};
  }

  void read_row(std::size_t seat, std::span<Value> row) const override {
    read_fields(core_.fields(), core_.record(), seat, row);
  }

  Pose pose(std::size_t seat) const override {
    return pose_reader_ && !core_.has_views() ? pose_reader_->read(core_.record(), seat)
                                              : Machine::pose(seat);
  }

  std::vector<std::string> finish() override {
    core_.finish();
    const auto offset = core_.untraced_change();
    if (!offset) return {};
    return {fmt::format(
        "{}: byte {} of the state changes, and no field covers it, so no golden checks it",
        printable_path(library_.path), *offset)};
  }

  Bytes state_bytes() const override {
    const auto state = core_.snapshot().first(layout_.state_size);
    return {state.begin(), state.end()};
  }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    if (column != formats::buttons_column) {
      return layout_.fields[column - first_game_column].write(core_.edit(), seat, raw);
    }
    // A snapshot ends with the pads.
    const std::size_t offset = layout_.snapshot_size - sizeof(sim::Pads) + seat * sizeof(sim::Pad);
    std::memcpy(core_.edit() + offset, &raw, sizeof(sim::Pad));
  }

  void save(Bytes& bytes) const override {
    const auto snapshot = core_.snapshot();
    bytes.insert(bytes.end(), snapshot.begin(), snapshot.end());
  }

  void load(std::span<const std::uint8_t> snapshot) override { core_.load(snapshot); }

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
