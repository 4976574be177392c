#!/usr/bin/env bash
# Where a ROM's cycles go.

source tests/tools/inspect/suite/games.sh
readonly frame_cycles=280896

# ticker TEXT [FLAG...]: a game that calls the text's tick(held) after each vertical blank.
ticker() {
  source_of_game "#define APART __attribute__((noipa))
#define ARM __attribute__((noipa, target(\"arm\")))
#define FAST __attribute__((noipa, target(\"arm\"), section(\".data.fast\"), long_call))
volatile int x;
$1
int main(void) {
  enable_interrupts(1);
  for (;;) { WAIT(); tick(keys()); }
}"
  build_game -DWAIT="${wait:-wait_for_vertical_blank}" "${@:2}" 2>build.log || fail "$(<build.log)"
  game_file
  replay ten '10 -'
}

profiled() { exits 0 framelock profile "$@" --folded run.folded; }

# cycles_of PATTERN: the sum of the stacks that match it whole.
cycles_of() { { grep -E "^($1) [0-9]+$" run.folded || true; } | awk '{ sum += $NF } END { print sum + 0 }'; }

# stacks_to NAME: those that end in it.
stacks_to() { sed 's/ [0-9]*$//' run.folded | { grep -E "(^|;)$1$" || true; } | xargs; }

test_the_cycles_sum_to_the_time_played_with_halts_and_dma() {
  ticker 'int from[256], to[256];
APART void tick(int held) {
  volatile unsigned* dma = (volatile unsigned*)0x040000D4;
  dma[0] = (unsigned)from, dma[1] = (unsigned)to, dma[2] = 0x84000000 | 256;
  for (int i = 0; i < held; ++i) ++x;
}'
  replay more '7 R' '13 A'
  profiled .
  same "$(cycles_of '.*')" $((30 * frame_cycles))
  prints '2 replays, 30 frames, 8,426,880 cycles'
  # A word takes a cycle to read from the fast RAM and one to write, and a transfer a few to start.
  local dma=$(($(cycles_of '\(DMA\)') / 30))
  ((dma >= 512 && dma <= 520)) || fail "a DMA takes $dma cycles"
  (($(cycles_of '\(halted\)') > 29 * frame_cycles)) || fail 'it hardly halts'
  profiled more.replay --from 3 --to 8
  same "$(cycles_of '.*')" $((6 * frame_cycles))
}

test_a_game_with_no_dma_has_no_time_in_dma() {
  for wait in wait_for_vertical_blank vsync; do
    ticker 'APART void tick(int held) {
  HALF(0x04000100) = 0xF000, HALF(0x04000102) = 0xC0, HALF(0x04000200) = 9;
  for (int i = 0; i < 500 + held; ++i) x += i;
  __asm__ volatile("mov r0, #100; mov r1, #7; swi 6" ::: "r0", "r1", "r3", "memory");
}'
    for rule in keys frame 'call tick'; do
      game_file "tick = \"$rule\""
      replay two 'players 2' '10 A | R'
      profiled .
      same "$wait, $rule: $(cycles_of '\(DMA\)')" "$wait, $rule: 0"
    done
  done
}

test_a_function_takes_the_cycles_that_the_arm7s_manual_gives_it() {
  ticker 'FAST __attribute__((naked)) void count_down(void) {
  __asm__("mov r0, #100\n 1: subs r0, #1\n bne 1b\n bx lr");
}
FAST void tick(int held) { count_down(); x = held; }'
  profiled .
  # A jump takes three cycles, and any other instruction one.
  same "$(cycles_of 'main;tick;count_down')" $((10 * (1 + 100 + 99 * 3 + 1 + 3)))
  has_row 402 0.1% 402 0.1% count_down "(game.c:$(line_of 'void count_down'))"
}

test_stacks_follow_every_kind_of_call() {
  ticker 'APART void leaf(void) { ++x; }
APART void after_switch(void) { ++x; }
APART void choose(int way) {
  switch (way) {
    case 0: x += 3; break;
    case 1: x ^= 5; break;
    case 2: x -= 7; break;
    case 3: x |= 9; break;
    case 4: x *= 11; break;
    case 5: x &= 13; break;
  }
  after_switch();
  ++x;
}
APART void descend(int depth) { if (depth > 0) descend(depth - 1); else leaf(); ++x; }
ARM void second(void) { ++x; }
ARM void first(void) { ++x; second(); }
APART void pointed(void) { ++x; }
void (*volatile pointer)(void) = pointed;
INLINE void folded(void) { x += 2; x += 3; }
APART void last(void) { ++x; }
APART void tick(int held) { choose(held); descend(300); first(); pointer(); folded(); last(); ++x; }' \
    -Os -ffunction-sections
  profiled .
  same "$(stacks_to '__gnu_thumb1_case_.*')" 'main;tick;choose;__gnu_thumb1_case_uqi'
  same "$(stacks_to after_switch)" 'main;tick;choose;after_switch'
  same "$(stacks_to descend) $(stacks_to leaf)" 'main;tick;descend main;tick;descend;leaf'
  # A veneer and a tail call each give way to the next function.
  same "$(stacks_to __first_from_thumb)" 'main;tick;__first_from_thumb'
  same "$(stacks_to first) $(stacks_to second)" 'main;tick;first main;tick;second'
  for name in pointed folded last; do same "$(stacks_to "$name")" "main;tick;$name"; done
  same "$(stacks_to '\(BIOS\)')" '(interrupt);(BIOS) main;wait_for_vertical_blank;(BIOS)'
}

test_an_interrupt_has_a_stack_of_its_own() {
  ticker 'ARM void mix(void) { ++x; }
ARM void handler(void) {
  const uint16_t raised = HALF(0x04000202);
  mix();
  HALF(0x04000202) = raised, HALF(0x03007FF8) |= raised;
}
APART void busy(void) { for (int i = 0; i < 2000; ++i) ++x; }
APART void tick(int held) {
  *(void (*volatile*)(void))0x03007FFC = handler;
  HALF(0x04000100) = 0xFC00, HALF(0x04000102) = 0xC0, HALF(0x04000200) = 9;
  busy();
  x = held;
}'
  profiled . --from 2
  same "$(stacks_to mix) $(stacks_to busy)" '(interrupt);(BIOS);handler;mix main;tick;busy'
}

test_assembly_with_no_size_or_type_has_the_name_of_its_label() {
  ticker 'void plain(void), typed(void);
__asm__(".text\n .arm\n .align 2\n .type typed, %function\n typed: nop\n bx lr\n"
        "plain: mov r0, #9\n .again: subs r0, #1\n bne .again\n bx lr\n .thumb");
ARM void tick(int held) { typed(); plain(); x = held; }' -g0
  profiled .
  same "$(stacks_to typed) $(stacks_to plain) $(stacks_to .again)" 'main;tick;typed main;tick;plain '
}

test_the_worst_frame_and_the_headroom_are_those_of_the_cpu_column() {
  climber static -DWORK=3000
  replay idle '5 -'
  replay busy '3 -' '1 R' '3 A'
  local cpu
  replay probe '3 -' '1 R' 'expect cpu < 0'
  exits 1 framelock run probe.replay
  cpu=$(sed -n 's/.*but cpu is \([0-9.]*\) after frame 4/\1/p' "$streams/err")
  rm probe.replay
  exits 0 framelock profile .
  same "$(output | grep -A 2 '^Worst' | tail -n 2 | xargs | sed -E 's/ [0-9,]+ work/ work/')" \
    "busy.replay, frame 4: cpu $cpu work"
  prints "headroom $(awk -v cpu="$cpu" 'BEGIN { printf "%.1f", 100 - cpu }')%"
  profiled busy.replay --at 5
  same "$(stacks_to work)$(stacks_to jump)" 'main;jump'
  exits 2 framelock profile busy.replay --at 8
  complains 'it has no frame 8'
  exits 2 framelock profile busy.replay --at 2 --to 3
}

test_against_shows_what_grew_and_shrank() {
  climber static -DWORK=1000
  mv game.elf old.elf
  build_game -DWORK=2000
  replay busy '4 R'
  exits 0 framelock profile . --against old.elf
  local old now
  read -r old now _ < <(output | sed -n '/^Grew/,/^$/p' | grep ' work ' | tr -d ,)
  ((now > old * 198 / 100 && now < old * 202 / 100)) || fail "work went from $old to $now"
  never_says Shrank
  build_game -DWORK=500
  exits 0 framelock profile . --against old.elf
  grep -q ' work ' <(output | sed -n '/^Shrank/,/^$/p')
  exits 0 framelock profile . --against game.elf
  prints 'No function grew or shrank'
  never_says warning
  touch -d '1 hour' game.c
  exits 0 framelock profile .
  complains 'game.elf is older than its source game.c'
  exits 2 framelock profile . --against "$root/tests/tools/machines/rom/link.elf"
  complains 'is another game'
}

test_a_crash_is_told_and_the_frames_before_it_count() {
  climber
  bystander
  replay crash '3 -' '5 L'
  exits 1 framelock profile . --folded run.folded
  prints 'FAIL crash.replay: frame 4'
  complains 'skipped 1 replay'
  same "$(cycles_of '.*')" $((3 * frame_cycles))
}

test_a_player_is_chosen_among_linked_consoles() {
  climber
  game_file
  replay two 'players 2' '1 START | START' '3 - | R'
  profiled .
  same "$(stacks_to work)" ''
  profiled . --player 2
  same "$(stacks_to work)" 'main;work'
}

test_the_results_are_the_same_for_any_jobs_and_two_games_stay_apart() {
  climber
  cp game.elf other.elf
  sed 's/game.elf/other.elf/' game.toml >other.toml
  for i in {1..6}; do replay "$i" "$i -" '1 A' "$i R"; done
  printf '%s\n' 'game other.toml' '2 R' >other.replay
  for jobs in 1 5; do
    mkdir "$jobs"
    framelock profile . -j "$jobs" --folded "$jobs/a" --report "$jobs/b" >"$jobs/c"
  done
  diff -r 1 5
  grep -qF 'main [other.elf];work [other.elf] ' 1/a
}

test_names_stay_text_and_an_output_replaces_only_its_own_kind() {
  climber '__attribute__((noinline))'
  rename_function walljump $'a|`,\n<\e;'
  replay climb '2 B'
  for _ in 1 2; do profiled . --report page.html; done
  prints 'a|`,\n<\x1b;'
  grep -qF 'main;a|`,\n<\x1b, ' run.folded
  exits 1 grep $'\e' run.folded page.html
  echo 'best score 12' >notes.txt
  for file in game.c climb.replay notes.txt; do exits 2 framelock profile . --folded "$file"; done
}

run_tests
