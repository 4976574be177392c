#include "tools/machines/core/core_game.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/machines/core/core_level.h"
#include "tools/machines/core/core_machine.h"

namespace framelock::machines {
namespace {

// What stays the same when keys change.
struct LoadedCore {
  explicit LoadedCore(const SourcePointer& from)
      : source(from),
        level(*from),
        server(from->file.core.path, level, from->scenario.player_count) {}

  Traits traits() const {
    constexpr std::uint32_t largest_body = 1024;
    Traits traits = source->traits();
    traits.plays_ahead = true;
    traits.body_width = static_cast<int>(std::min(layout.body_width, largest_body));
    traits.body_height = static_cast<int>(std::min(layout.body_height, largest_body));
    if (traits.buttons == sim::Pad{}) traits.buttons.bits = layout.buttons & sim::Pad::all_buttons;
    return traits;
  }

  std::vector<formats::Knob> knobs(const Bytes& tuning) const {
    std::vector<formats::Knob> all;
    for (const CoreLayout::Key& key : layout.keys) {
      all.push_back(key.knob);
      all.back().value = key.format(key.member.read(tuning.data()));
    }
    return all;
  }

  SourcePointer source;
  CoreLevel level;
  ForkServer server;
  const CoreLayout& layout = server.layout();
};

class CoreGame final : public Game {
 public:
  CoreGame(std::shared_ptr<LoadedCore> core, Bytes tuning)
      : Game(core->traits(), core->source->setup),
        core_(std::move(core)),
        tuning_(std::move(tuning)) {}

  std::unique_ptr<Machine> switch_on(const formats::StepSource&) const override {
    return start_core(core_->server, std::span(tuning_).first(core_->layout.tuning_size));
  }

  std::vector<formats::Knob> knobs() const override { return core_->knobs(tuning_); }

  GamePointer with(formats::Overrides overrides) const override {
    Bytes tuning = tuning_;
    for (const auto& [target, value] : overrides) {
      for (const CoreLayout::Key& key : core_->layout.keys) {
        if (target.is(traits().owner, key.knob.name))
          key.member.write(tuning.data(), 0, key.parse(value));
      }
    }
    return std::make_shared<CoreGame>(core_, std::move(tuning));
  }

  formats::Provenance provenance() const override {
    formats::Provenance provenance = Game::provenance();
    provenance.level = core_->level.digest();
    provenance.start = core_->level.starts();
    provenance.code = core_->server.library().digest;
    return provenance;
  }

 private:
  std::shared_ptr<LoadedCore> core_;
  Bytes tuning_;
};

}  // namespace

GamePointer open_core(const SourcePointer& source) {
  const formats::GameFile& file = source->file;
  const auto core =
      at_line(file.path, file.core.line, [&] { return std::make_shared<LoadedCore>(source); });
  Bytes tuning = core->layout.default_tuning;
  const std::vector<formats::Knob> knobs = core->knobs(tuning);
  for (const formats::GameFile::Entry& entry : file.keys) {
    at_line(file.path, entry.line, [&] {
      const CoreLayout::Key& key = core->layout.keys[find_knob(knobs, entry.name)];
      key.member.write(tuning.data(), 0, key.parse(entry.value.value_or("")));
    });
  }
  return std::make_shared<CoreGame>(core, std::move(tuning));
}

StateLayout state_layout_of_core(const SourcePointer& source) {
  return at_line(source->file.path, source->file.core.line, [&] {
    const LoadedCore core(source);
    StateLayout state{static_cast<std::uint32_t>(core.layout.state_size)};
    for (std::size_t column = formats::first_game_column;
         const Member& field : core.layout.fields) {
      if (field.offset >= state.size) {
        throw InputError(fmt::format("the field {} is a global, and a ROM shows only the state",
                                     quote(core.layout.columns[column].name)));
      }
      state.fields.push_back(
          {core.layout.columns[column++], field.offset, field.size, field.sign_bit != 0});
    }
    for (const CoreLayout::Key& key : core.layout.keys) {
      state.keys.push_back(
          {key.column, key.member.offset, key.member.size, key.member.sign_bit != 0});
    }
    return state;
  });
}

}  // namespace framelock::machines
