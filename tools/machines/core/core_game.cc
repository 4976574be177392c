#include "tools/machines/kinds.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/machines/core/core_level.h"
#include "tools/machines/core/core_machine.h"

namespace framelock::machines {
namespace {

// This holds what stays the same when keys change.
struct LoadedCore {
  explicit LoadedCore(const SourcePointer& from)
      : source(from),
        level(*from),
        server(from->file.core.path, level, from->scenario.player_count) {}

  Traits traits() const {
    constexpr std::uint32_t largest_body = 1024;
    Traits traits = source->traits();
    if (!server.library().is_self_contained) traits.snapshots = Snapshots::partial;
    traits.body_width = static_cast<int>(std::min(layout.body_width, largest_body));
    traits.body_height = static_cast<int>(std::min(layout.body_height, largest_body));
    if (traits.buttons == sim::Pad{}) traits.buttons.bits = layout.buttons & sim::Pad::all_buttons;
    return traits;
  }

  void set_key(Bytes& tuning, std::size_t key, std::string_view value) const {
    layout.key_fields[key].write(tuning.data(), 0, layout.keys[key].parse(value));
  }

  SourcePointer source;
  CoreLevel level;
  ForkServer server;
  const CoreLayout& layout = server.layout();
};

class CoreGame final : public Game {
 public:
  CoreGame(std::shared_ptr<LoadedCore> core, Bytes tuning, SetupPointer setup = {})
      : Game(core->traits(), std::move(setup)),
        core_(std::move(core)),
        tuning_(std::move(tuning)) {}

  std::unique_ptr<Machine> switch_on(const formats::StepSource&) const override {
    return start_core(core_->server, std::span(tuning_).first(core_->layout.tuning_size));
  }

  std::vector<formats::TuningKey> keys() const override {
    std::vector<formats::TuningKey> all = core_->layout.keys;
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].value = all[i].format(core_->layout.key_fields[i].read(tuning_.data()));
    }
    return all;
  }

  GamePointer with(formats::Overrides overrides) const override {
    Bytes tuning = tuning_;
    for (const auto& [target, value] : overrides) {
      for (std::size_t key = 0; key < core_->layout.keys.size(); ++key) {
        if (target.is(traits().owner, core_->layout.keys[key].name))
          core_->set_key(tuning, key, value);
      }
    }
    return std::make_shared<CoreGame>(core_, std::move(tuning), setup());
  }

  formats::Provenance provenance() const override {
    formats::Provenance provenance = Game::provenance();
    provenance.level = core_->level.digest();
    provenance.start = core_->level.starts();
    provenance.code = core_->server.library().digest;
    return provenance;
  }

 private:
  std::shared_ptr<Game> copy() const override { return std::make_shared<CoreGame>(core_, tuning_); }

  std::shared_ptr<LoadedCore> core_;
  Bytes tuning_;
};

}  // namespace

GamePointer open_core(const SourcePointer& source) {
  const formats::GameFile& file = source->file;
  const auto core =
      at_line(file.path, file.core.line, [&] { return std::make_shared<LoadedCore>(source); });
  Bytes tuning = core->layout.default_tuning;
  for (const formats::GameFile::Entry& entry : file.keys) {
    at_line(file.path, entry.line, [&] {
      core->set_key(tuning, find_key(core->layout.keys, entry.name), entry.value.value_or(""));
    });
  }
  return std::make_shared<CoreGame>(core, std::move(tuning));
}

StateLayout state_layout_of_core(const SourcePointer& source) {
  return at_line(source->file.path, source->file.core.line, [&] {
    const LoadedCore core(source);
    const CoreLayout& layout = core.layout;
    for (const sim::StateField& field : layout.fields) {
      if (field.offset < layout.state_size) continue;
      throw InputError(fmt::format("the field {} is a global, and a ROM shows only the state",
                                   quote(field.name)));
    }
    return StateLayout{static_cast<std::uint32_t>(layout.state_size), layout.fields,
                       layout.key_fields};
  });
}

}  // namespace framelock::machines
