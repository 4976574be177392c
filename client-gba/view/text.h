#pragma once

// Text is placed in columns and rows of tiles. What falls off the screen is left out.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "client-gba/view/display.h"

namespace framelock::gba {

enum class Ink : std::uint8_t { plain, faint, bright, good, bad };

// Builds a row of text without a heap.
class Line {
 public:
  Line& add(std::string_view text);
  Line& add_number(std::uint32_t number, int min_digits = 1);
  Line& add_hex(std::uint32_t number);
  Line& add_time(std::uint32_t frames);  // M:SS.hh, at 60 frames a second

  operator std::string_view() const { return {text_.data(), size_}; }

 private:
  std::array<char, screen_columns> text_;
  std::size_t size_ = 0;
};

// Returns at most the first `width` bytes.
constexpr std::string_view clipped(std::string_view text, std::size_t width) {
  return {text.data(), text.size() < width ? text.size() : width};
}

void clear_text();

// Prints in capitals, with a question mark for each byte that the font lacks.
void print(int column, int row, std::string_view text, Ink ink = Ink::plain);
void print_centred(int row, std::string_view text, Ink ink = Ink::plain);

// Breaks lines at spaces where it can.
void print_paragraph(int column, int row, int width, int height, std::string_view text);

// Prints letters two rows high. It takes only A to Z and spaces.
void print_headline(int row, std::string_view text, Ink ink);

void draw_icon(int column, int row, art::Trim icon);

// Draws a box that is centred across the screen. The size includes the border.
void draw_panel(int row, int width, int height);

}  // namespace framelock::gba
