#pragma once

// A strip or a grid of frames in one image, which says nothing of how it is laid out.

#include <vector>

#include "tools/cartridge/art/image.h"

namespace framelock::art {

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

// If no pixel is clear, clears a colour that three of the corners have, or else magenta.
void clear_background(Animation& animation);

// Looks for the gaps between the figures. Where there are none, frames are taken to be square.
Size guess_frame_size(const Image& sheet);

// Returns the frames row by row. Throws unless they fill the sheet.
std::vector<Animation::Frame> cut_sheet(const Image& sheet, Size frame);

}  // namespace framelock::art
