// A program of your own on framelock's core: it runs right, and hops whenever a wall stops it.

#include <fstream>
#include <iostream>
#include <iterator>
#include <vector>

#include "sim/pack.h"
#include "sim/tick.h"

namespace sim = framelock::sim;

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: bot PACK\n";
    return 2;
  }
  std::ifstream file(argv[1], std::ios::binary);
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  sim::Pack pack;
  if (const auto fault = sim::read_pack(bytes, pack); fault != sim::PackFault::none) {
    std::cerr << argv[1] << ": " << sim::describe(fault) << '\n';
    return 2;
  }

  sim::World world = sim::start_world(pack.rules, 1);
  const sim::Player& bot = world.players[0];
  while (bot.status != sim::Status::won && world.frame < 600) {
    sim::Pad pad = sim::Pad{}.with(sim::Button::right);
    if (bot.on_ground && bot.vx == 0) pad = pad.with(sim::Button::a);
    sim::tick(world, pack.rules, {pad});
  }
  const bool won = bot.status == sim::Status::won;
  std::cout << (won ? "won" : "gave up") << " on frame " << world.frame << '\n';
  return won ? 0 : 1;
}
