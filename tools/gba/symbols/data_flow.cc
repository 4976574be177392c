#include "tools/gba/symbols/data_flow.h"

#include <algorithm>
#include <bit>

#include "tools/gba/symbols/instructions.h"

namespace framelock::symbols {
namespace {

// What is known of a word on every path that has reached an instruction.
struct Fact {
  Word number;  // if not exact, an address that it was computed from
  bool is_exact = false;
  Slots sources = 0;
  Slots copy_of = 0;  // the slot whose first value it still is
  Word table = {};    // the table it was loaded from, by an unknown index

  static Fact exactly(std::uint32_t number) { return {number, true}; }
  bool is_made_up() const { return number && is_symbolic(*number); }
  Word address() const {
    return is_made_up() || (number && is_mapped(*number, 1)) ? number : Word();
  }
  bool is_on_stack() const { return (sources & register_slot(stack_pointer)) != 0; }
  bool operator==(const Fact&) const = default;
};

Fact either(const Fact& a, const Fact& b) {
  const bool is_exact = a.is_exact && b.is_exact && a.number == b.number;
  return {is_exact      ? a.number
          : a.address() ? a.number
                        : b.address(),
          is_exact, a.sources | b.sources, a.copy_of == b.copy_of ? a.copy_of : 0, a.table};
}

Fact mixture(const Fact& a, const Fact& b) { return {.sources = a.sources | b.sources}; }

// An address with an unknown index still says which variable it is near.
Fact plus(const Fact& a, const Fact& b, bool subtracts = false) {
  Fact result = mixture(a, b);
  // An argument or a result may be an index, and the surer addresses are the lower ones.
  if ((a.is_made_up() && b.address()) || (b.is_made_up() && a.address())) {
    if (!subtracts) result.number = std::min(a.number, b.number);
    return result;
  }
  result.is_exact = a.is_exact && b.is_exact;
  if (result.is_exact || (a.address() && b.is_exact) || (b.address() && a.is_exact)) {
    result.number = subtracts ? difference(a.number, b.number) : sum(a.number, b.number);
  } else {
    result.number = a.address() ? a.number : b.address();
  }
  return result;
}

struct Facts {
  std::array<Fact, 15> r;
  std::map<std::uint32_t, Fact> stack;  // the words that were written
  std::uint32_t last_bound = 0;         // the last constant compared with, as before a switch

  bool operator==(const Facts&) const = default;
};

class FlowFinder {
 public:
  FlowFinder(const ElfImage& image, const DataFlow::Request& request, DataFlow& flow)
      : image_(image), request_(request), flow_(flow) {}

  void run() {
    Facts& first = before_[request_.start.pc];
    for (std::uint32_t number = 0; number < first.r.size(); ++number) {
      first.r[number] = first_fact(request_.start.r[number], register_slot(number));
    }
    for (waiting_ = {request_.start.pc}; !waiting_.empty();) {
      pc_ = waiting_.extract(waiting_.begin()).value();
      now_ = before_[pc_];
      accesses_[pc_].clear();
      visit();
    }
    for (const auto& [pc, some] : accesses_)
      flow_.accesses.insert(flow_.accesses.end(), some.begin(), some.end());
    find_loop();
    if (request_.is_symbolic) keep_values();
  }

 private:
  std::uint32_t width() const { return request_.start.is_thumb ? 2 : 4; }
  bool is_inside(std::uint32_t pc) const {
    return pc - request_.function.address < request_.function.size;
  }
  Word peek(std::uint32_t address, std::uint32_t size) const {
    return load(request_.target, address, size);
  }

  Fact first_fact(Word word, Slots slot) const {
    const bool points_at_frame = word && *word - first_sp_ <= request_.frame_bytes;
    return {word, word.has_value(), slot | (points_at_frame ? register_slot(stack_pointer) : 0),
            slot};
  }

  Fact stack_word(const Facts& facts, std::uint32_t address) const {
    const auto written = facts.stack.find(address);
    return written != facts.stack.end()
               ? written->second
               : first_fact(peek(address, 4), stack_slot(address - first_sp_));
  }

  void keep_values() {
    for (const auto& [pc, facts] : before_) {
      DataFlow::Values& values = flow_.values_before[pc];
      for (std::size_t number = 0; number < facts.r.size(); ++number) {
        values.r[number] = {facts.r[number].number.value_or(0), facts.r[number].is_exact};
      }
      for (const auto& [address, fact] : facts.stack) {
        if (fact.is_exact) values.stack[address] = fact.number.value_or(0);
      }
    }
  }

  void note_changes() {
    for (std::uint32_t number = 0; number < now_.r.size(); ++number) {
      if (now_.r[number].copy_of != register_slot(number)) flow_.changed |= register_slot(number);
    }
    for (const auto& [address, fact] : now_.stack) {
      if (fact.copy_of != stack_slot(address - first_sp_))
        flow_.changed |= stack_slot(address - first_sp_);
    }
  }

  void go_to(std::uint32_t pc) {
    if (request_.stops.contains(pc_)) return;
    if (!is_inside(pc)) return leave();
    flow_.comes_from[pc].insert(pc_);
    flow_.goes_to[pc_].insert(pc);
    const bool is_back = pc == request_.start.pc;
    if (is_back) note_changes();
    const auto [entry, is_new] = before_.try_emplace(pc, now_);
    // Each iteration counts its sources from the start again.
    const auto merge = [&](const Fact& old, const Fact& other) {
      const Fact both = either(old, other);
      return is_back ? Fact{both.number, both.is_exact, old.sources, old.copy_of} : both;
    };
    const Facts& old = entry->second;
    Facts merged = old;
    for (std::size_t i = 0; i < merged.r.size(); ++i) merged.r[i] = merge(old.r[i], now_.r[i]);
    for (const Facts* side : {&old, static_cast<const Facts*>(&now_)}) {
      for (const auto& [address, fact] : side->stack) {
        merged.stack[address] = merge(stack_word(old, address), stack_word(now_, address));
      }
    }
    if (is_new || merged != old) waiting_.insert(pc);
    entry->second = std::move(merged);
  }

  void leave() { flow_.has_exit = true; }

  void return_to_caller() {
    flow_.returns.insert(pc_);
    leave();
  }

  void find_loop() {
    flow_.loop = flow_.leading_to(request_.start.pc, {});
    if (flow_.loop.size() < before_.size()) leave();
    for (const std::uint32_t pc : flow_.loop) {
      const auto falls = [&](std::uint32_t from) { return pc - from <= 4 && pc != from; };
      if (std::ranges::none_of(flow_.comes_from[pc], falls)) flow_.loop_entries.insert(pc);
    }
  }

  Fact get(std::uint32_t number) const {
    if (number != program_counter) return now_.r[number];
    return Fact::exactly((pc_ + 2 * width()) & ~3U);
  }

  // The next instruction follows, unless this one wrote the program counter.
  void set(std::uint32_t number, const Fact& fact) {
    if (number == program_counter) {
      jump_ = fact;
    } else {
      now_.r[number] = fact;
    }
  }

  void visit() {
    const std::uint32_t word = peek(pc_, 4).value_or(0);
    const bool is_thumb = request_.start.is_thumb;
    const std::uint32_t op = is_thumb ? arm_form_of_thumb(word) : word;
    next_ = pc_ + (is_thumb && !is_thumb_call(word) ? 2 : 4);
    jump_.reset();
    if (is_thumb && (word & 0xFFC7) == add_to_pc) return switch_inline();
    if (is_thumb && (word & 0xFFC7) == move_to_pc && switch_by_addresses()) return;
    if (field(op, 28, 4) != 0xE) go_to(next_);
    if ((op & 0x0FFF'FFF0) == 0x012F'FF10) {
      jump_ = mixture(get(field(op, 0, 4)), {});
    } else if ((op & 0x0E00'00F0) == 0x0000'0090) {
      multiply(op);
    } else if ((op & 0x0E00'0090) == 0x0000'0090) {
      const Fact offset = bit(op, 22) ? Fact::exactly(field(op, 8, 4) << 4 | field(op, 0, 4))
                                      : get(field(op, 0, 4));
      transfer(op, offset, bit(op, 5) ? 2 : 1);
    } else if (field(op, 26, 2) == 0) {
      compute(op);
    } else if (field(op, 26, 2) == 1 && !(bit(op, 25) && bit(op, 4))) {
      transfer(op, bit(op, 25) ? shifted(op) : Fact::exactly(field(op, 0, 12)),
               bit(op, 22) ? 1 : 4);
    } else if (field(op, 25, 3) == 4) {
      transfer_many(op);
    } else if (field(op, 25, 3) == 5) {
      return branch(op);
    } else if (field(op, 24, 4) == 0xF) {
      flow_.bios_calls[pc_] = field(op, 16, 8);
      now_.r[0] = now_.r[1] = now_.r[3] = mixture(now_.r[0], now_.r[1]);
    } else {
      return leave();
    }
    jump_ ? jump(*jump_) : go_to(next_);
  }

  Fact shifted(std::uint32_t op) const {
    const Fact fact = get(field(op, 0, 4));
    if (field(op, 4, 8) == 0) return fact;
    if (field(op, 4, 3) != 0 || !fact.is_exact || fact.is_made_up())
      return mixture(fact, bit(op, 4) ? get(field(op, 8, 4)) : Fact());
    return {fact.number.value_or(0) << field(op, 7, 5), true, fact.sources};
  }

  void compute(std::uint32_t op) {
    const std::uint32_t operation = field(op, 21, 4);
    const std::uint32_t destination = field(op, 12, 4);
    const Fact a = get(field(op, 16, 4));
    const Fact b = bit(op, 25) ? Fact::exactly(arm_immediate(op)) : shifted(op);
    if (operation == arm_cmp && bit(op, 25)) now_.last_bound = b.number.value_or(0);
    if (operation >= arm_tst && operation <= arm_cmn) return;
    const bool are_disjoint =
        a.is_exact && b.is_exact && (a.number.value_or(0) & b.number.value_or(0)) == 0;
    switch (operation) {
      case arm_mov: return set(destination, b);
      case arm_mvn: return set(destination, plus(Fact::exactly(~0U), b, true));
      case arm_add: return set(destination, plus(a, b));
      case arm_sub: return set(destination, plus(a, b, true));
      case arm_rsb: return set(destination, plus(b, a, true));
      default:
        return set(destination, operation == arm_orr && are_disjoint ? plus(a, b) : mixture(a, b));
    }
  }

  void multiply(std::uint32_t op) {
    const bool is_long = bit(op, 23);
    Fact product = mixture(get(field(op, 0, 4)), get(field(op, 8, 4)));
    if (bit(op, 21)) product = plus(get(field(op, 12, 4)), product);
    if (is_long) set(field(op, 12, 4), product);
    set(field(op, 16, 4), product);
  }

  Fact read(const Fact& address, std::uint32_t size) {
    const std::uint32_t at = address.number.value_or(0);
    if (request_.is_symbolic || !address.is_on_stack()) {
      accesses_[pc_].push_back({pc_, address.number, address.is_exact, size});
    }
    if (address.is_on_stack()) {
      const Fact word = address.is_exact ? stack_word(now_, at & ~3U) : Fact();
      return size == 4 ? word : mixture(word, {});
    }
    const bool is_constant = at >= cartridge_start || is_inside(at);
    if (!address.is_exact) return {.sources = address.sources, .table = address.number};
    // A pointer in RAM probably goes on pointing where it does now.
    const Word word = size == 4 ? peek(at, 4) : Word();
    return {word, word && is_constant, address.sources};
  }

  Fact read_with_source(const Fact& address, std::uint32_t size) {
    Fact fact = read(address, size);
    if (address.is_exact && address.is_made_up() && !fact.is_made_up()) {
      fact.sources |= loaded_from(address.number.value_or(0));
    }
    return fact;
  }

  void write(const Fact& address, std::uint32_t size, const Fact& fact) {
    const bool is_made_up = size == 4 && fact.is_made_up();
    if (request_.is_symbolic || !address.is_on_stack()) {
      accesses_[pc_].push_back({pc_, address.number, address.is_exact, size, true, fact.sources,
                                is_made_up ? fact.number : Word()});
    }
    if (!address.is_on_stack() || !address.is_exact) return;
    const std::uint32_t word = address.number.value_or(0) & ~3U;
    // A callee may change a number on the stack, and a large function has too many to follow.
    if (request_.is_symbolic && !is_made_up) {
      now_.stack.erase(word);
    } else {
      now_.stack[word] = size == 4 ? fact : mixture(fact, {});
    }
  }

  void transfer(std::uint32_t op, const Fact& offset, std::uint32_t size) {
    const std::uint32_t base = field(op, 16, 4);
    const Fact moved = plus(get(base), offset, !bit(op, 23));
    const Fact address = bit(op, 24) ? moved : get(base);
    if (!bit(op, 20)) write(address, size, get(field(op, 12, 4)));
    if (!bit(op, 24) || bit(op, 21)) set(base, moved);
    if (bit(op, 20)) set(field(op, 12, 4), read_with_source(address, size));
  }

  void transfer_many(std::uint32_t op) {
    const std::uint32_t base = field(op, 16, 4);
    const bool rises = bit(op, 23);
    const Fact end = plus(get(base), Fact::exactly(4 * std::popcount(field(op, 0, 16))), !rises);
    Fact address = plus(rises ? get(base) : end, Fact::exactly(bit(op, 24) == rises ? 4 : 0));
    if (bit(op, 21)) set(base, end);
    for (int number = 0; number < 16; ++number) {
      if (!bit(op, number)) continue;
      bit(op, 20) ? set(number, read_with_source(address, 4)) : write(address, 4, get(number));
      address = plus(address, Fact::exactly(4));
    }
  }

  // A jump is a call through a pointer, a return, or a switch by a table of addresses or branches.
  void jump(const Fact& destination) {
    const Fact& link = now_.r[link_register];
    if (link.is_exact && link.number == next_) flow_.was_stopped_by_call = true;
    const bool is_into_branches = !destination.is_exact && destination.number == next_ + 4;
    const std::uint32_t table = is_into_branches ? next_ + 4 : destination.table.value_or(0);
    const auto target_of = [&](std::uint32_t at) {
      return is_into_branches ? at : peek(at, 4).value_or(0) & ~1U;
    };
    if (!is_inside(target_of(table))) return return_to_caller();
    for (std::uint32_t i = 0; i <= std::min(now_.last_bound, most_cases); ++i)
      go_to(target_of(table + 4 * i));
  }

  void branch(std::uint32_t op) {
    const std::uint32_t destination = pc_ + (2 + sign_extended(field(op, 0, 24), 24)) * width();
    // Thumb code also uses a call as a long branch. LLVM calls through a pointer by way of a `bx`.
    const bool is_call =
        bit(op, 24) && (!is_inside(destination) || destination == request_.function.address ||
                        is_exchange(destination));
    if (!is_call && is_inside(destination)) return go_to(destination);
    const Symbol* callee = image_.function_symbol_at(destination);
    if (callee != nullptr && callee->linker_name.starts_with("__gnu_thumb1_case_"))
      return switch_by_helper(callee->linker_name);
    if (!request_.passes_call(destination)) {
      // A callee that never returns still uses its arguments.
      if (request_.is_symbolic) flow_.calls[pc_] = destination;
      flow_.was_stopped_by_call = true;
      return leave();
    }
    flow_.calls[pc_] = destination;
    if (!is_call) return return_to_caller();
    const Fact result = mixture(now_.r[0], now_.r[1]);
    for (std::uint32_t number = 0; number < now_.r.size(); ++number) {
      if (!survives_calls(number)) now_.r[number] = number < 2 ? result : Fact();
    }
    if (request_.is_symbolic) {
      now_.r[0] = Fact::exactly(symbolic_result());
      now_.r[1] = {};
    }
    go_to(next_);
  }

  bool is_exchange(std::uint32_t pc) const {
    return request_.start.is_thumb && (peek(pc, 2).value_or(0) & 0xFF87) == exchange;
  }

  std::uint32_t symbolic_result() {
    const auto fresh = static_cast<std::uint32_t>(argument_registers + results_.size());
    return results_.try_emplace(pc_, symbolic_argument(fresh)).first->second;
  }

  // LLVM loads a byte or a halfword from the table that follows, doubles it, and adds it to the pc.
  // A match on an enum compares with no bound, but the table ends where the first case begins.
  void switch_inline() {
    constexpr std::uint32_t load_of_byte = 0x7800;
    const std::uint32_t size = (peek(pc_ - 4, 2).value_or(0) & 0xF800) == load_of_byte ? 1 : 2;
    const std::uint32_t table = (next_ + 3) & ~3U;
    std::uint32_t end = request_.function.address + request_.function.size;
    for (std::uint32_t at = table; at < end; at += size) {
      const std::uint32_t destination = pc_ + 4 + 2 * peek(at, size).value_or(0);
      if (destination <= at) break;
      end = std::min(end, destination);
      go_to(destination);
    }
  }

  // For far cases, LLVM's table holds addresses. Returns false if no such table follows.
  bool switch_by_addresses() {
    const std::uint32_t table = (next_ + 3) & ~3U;
    std::uint32_t at = table;
    for (; is_inside(at) && is_inside(peek(at, 4).value_or(0)); at += 4) {
      go_to(peek(at, 4).value_or(0) & ~1U);
    }
    return at != table;
  }

  // The table follows the call, and each entry counts halfwords from there. The helper's name ends
  // in uqi, sqi, uhi or shi.
  void switch_by_helper(std::string_view name) {
    if (name.ends_with("_si")) return leave();
    const std::uint32_t size = name.ends_with("qi") ? 1 : 2;
    const bool is_signed = name[name.size() - 3] == 's';
    for (std::uint32_t i = 0; i <= std::min(now_.last_bound, most_cases); ++i) {
      const std::uint32_t entry = peek(next_ + i * size, size).value_or(0);
      go_to(next_ + 2 * (is_signed ? sign_extended(entry, 8 * size) : entry));
    }
  }

  // These are Thumb instructions, without their source registers.
  static constexpr std::uint32_t add_to_pc = 0x4487;
  static constexpr std::uint32_t move_to_pc = 0x4687;
  static constexpr std::uint32_t exchange = 0x4700;

  static constexpr std::uint32_t most_cases = 255;

  const ElfImage& image_;
  const DataFlow::Request& request_;
  DataFlow& flow_;
  std::uint32_t first_sp_ = request_.start.r[stack_pointer].value_or(0);
  std::map<std::uint32_t, Facts> before_;  // by instruction address
  std::map<std::uint32_t, std::vector<Access>> accesses_;
  std::map<std::uint32_t, std::uint32_t> results_;  // the symbolic one of each call
  std::set<std::uint32_t> waiting_;

  // These describe the current instruction.
  std::uint32_t pc_ = 0;
  std::uint32_t next_ = 0;
  Facts now_;
  std::optional<Fact> jump_;
};

}  // namespace

DataFlow::DataFlow(const ElfImage& image, const Request& request) {
  FlowFinder(image, request, *this).run();
}

Word DataFlow::Values::stack_word(std::uint32_t address) const {
  const auto found = stack.find(address);
  return found == stack.end() ? Word() : found->second;
}

Addresses DataFlow::reached_from(std::uint32_t start, const Addresses& barriers) const {
  Addresses found;
  for (std::vector waiting{start}; !waiting.empty();) {
    const auto entry = goes_to.find(waiting.back());
    waiting.pop_back();
    if (entry == goes_to.end() || barriers.contains(entry->first)) continue;
    for (const std::uint32_t pc : entry->second) {
      if (found.insert(pc).second) waiting.push_back(pc);
    }
  }
  return found;
}

Addresses DataFlow::leading_to(std::uint32_t goal, const Addresses& barriers) const {
  Addresses found;
  for (std::vector waiting{goal}; !waiting.empty();) {
    const auto entry = comes_from.find(waiting.back());
    waiting.pop_back();
    if (entry == comes_from.end()) continue;
    for (const std::uint32_t pc : entry->second) {
      if (!barriers.contains(pc) && found.insert(pc).second) waiting.push_back(pc);
    }
  }
  return found;
}

DataFlow DataFlow::of_function(const ElfImage& image, const Target& target, const Symbol& function,
                               std::function<bool(std::uint32_t callee)> passes_call) {
  constexpr std::uint32_t usual_stack_top = 0x0300'7F00;
  CpuState start;
  start.pc = function.address;
  start.is_thumb = function.is_thumb;
  start.r[stack_pointer] = usual_stack_top;
  return {image, {target, function, start, 0, std::move(passes_call)}};
}

DataFlow DataFlow::symbolic(const ElfImage& image, const Target& target, const Symbol& function,
                            std::function<bool(std::uint32_t callee)> passes_call) {
  CpuState start;
  start.pc = function.address;
  start.is_thumb = function.is_thumb;
  start.r[stack_pointer] = symbolic_address(0);
  for (std::uint32_t number = 0; number < argument_registers; ++number) {
    start.r[number] = symbolic_argument(number);
  }
  return {image, {target, function, start, 0, std::move(passes_call), {}, true}};
}

}  // namespace framelock::symbols
