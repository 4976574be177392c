#pragma once

#include "client-gba/view/display.h"
#include "sim/level.h"

namespace framelock::gba {

// Keeps the part of a level that is in view on the canvas. The layer wraps round, so a move draws
// only the tiles that it uncovers, whatever the level's size.
class LevelLayer {
 public:
  // With no `art`, it draws the built-in tiles.
  LevelLayer(const sim::Level& level, const LevelArt* art, Offset camera);

  void scroll_to(Offset camera);

 private:
  void draw_row(int row, int first_column, int end_column) const;

  sim::Level level_;
  const LevelArt* art_;
  Offset corner_;  // the first column and row drawn
};

}  // namespace framelock::gba
