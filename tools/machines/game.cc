#include "tools/machines/game.h"

#include <stdexcept>

namespace framelock::machines {

std::shared_ptr<Game> Game::copy() const { throw std::logic_error("the game takes no set-up"); }

GamePointer Game::after(SetupPointer setup) const {
  const std::shared_ptr<Game> game = copy();
  game->setup_ = std::move(setup);
  game->setup_ends_ = setup_ends_;
  return game;
}

formats::Provenance Game::provenance() const {
  formats::Provenance provenance{.model = std::string(traits_.owner)};
  for (const formats::TuningKey& key : keys()) provenance.values.emplace_back(key.name, key.value);
  if (traits_.level) provenance.level = formats::digest_of(*traits_.level);
  if (setup_) provenance.setup = formats::format_digest(setup_->digest());
  return provenance;
}

}  // namespace framelock::machines
