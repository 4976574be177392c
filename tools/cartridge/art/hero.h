#pragma once

#include <string>

#include "tools/cartridge/art/image.h"
#include "tools/cartridge/art/poses.h"

namespace framelock::art {

struct Hero {
  Bytes bytes;          // a gba::HeroArt and its pictures
  std::string reading;  // how the file was understood, as a layout would say it
};

// Throws if a sprite cannot hold the hero. Only frames that some pose uses count.
Hero make_hero(Animation animation, const PoseLayout& layout);

}  // namespace framelock::art
