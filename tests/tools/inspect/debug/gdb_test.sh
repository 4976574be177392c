#!/usr/bin/env bash
# Debian's gdb, and peers that are no gdb, against a replay of climber.c.
# shellcheck disable=SC2016 # The dollars are gdb's.
source tests/tools/machines/rom/tiny_games.sh

# gdb 16 has new words for either end of the replay.
end_of_history='No more reverse-execution history'
if (($(gdb-multiarch --version | sed -E 's/.* ([0-9]+)\..*/\1/; q') >= 16)); then
  end_of_history='Reached end of recorded history'
fi

# climber [FLAG...]: game.elf and game.toml.
climber() {
  source_of_game ''
  cp -f "$root/tests/tools/inspect/debug/climber.c" game.c
  build_game "$@" 2>/dev/null
  game_file '[watch]' 'y = "climber.y"'
}

# at COMMENT: game.c and the number of the line that has it.
at() { echo "game.c:$(grep -nF "/* $1 */" game.c | cut -d: -f1)"; }

# serve ARG...: debugs a.replay in the background, and sets `server` and `port`.
serve() {
  rm -f served
  framelock debug a.replay --port 0 "$@" >served 2>warned &
  server=$!
  trap 'kill "$server" 2>/dev/null || true' EXIT
  eventually grep -qs '^listening on 127.0.0.1:' served
  port=$(sed -n 's/^listening on 127.0.0.1://p' served)
}

# debug COMMAND...: runs gdb, which then detaches and so ends the server.
debug() {
  local command options=()
  for command in "target remote 127.0.0.1:$port" "$@" 'echo'; do options+=(-ex "$command"); done
  HOME=$PWD exits 0 timeout 80 bash -c 'gdb-multiarch -nx -batch "$@" 2>&1' gdb game.elf "${options[@]}"
  finish "$server" || fail "the server exited with $?"
  trap - EXIT
}

# in_order TEXT...: gdb printed each, after the one before.
in_order() {
  local rest text
  rest=$(output)
  for text; do
    [[ $rest == *"$text"* ]] || fail "in its turn, it never says: $text"
    rest=${rest#*"$text"}
  done
}

test_a_breakpoint_shows_its_callers_and_values_in_thumb_and_in_arm_ram() {
  climber
  replay a '4 -' '1 UP' '2 -' '1 LEFT' '3 -'
  serve
  grep -qF "gdb-multiarch game.elf -ex 'target remote 127.0.0.1:$port'" served || fail "no hint"
  debug bt 'print ticks' 'break climb' 'break slide' continue bt 'print ticks' 'monitor frame' \
    continue 'print ticks' 'print $pc < 0x04000000' 'print $cpsr & 0x20' continue 'monitor frame' detach
  in_order 'main () at game.c' '$1 = 0' 'Breakpoint 1, climb (height=' '#1 ' "$(at 'calls climb')" \
    '#2 ' "$(at 'calls update')" '$2 = 5' 'frame 5 of 11' 'Breakpoint 2, slide' '$3 = 8' '$4 = 1' \
    '$5 = 0' "$end_of_history" 'the end of the replay, after frame 11' detached
  never_says warning
}

test_a_watchpoint_on_a_member_goes_back_to_the_write_before() {
  climber
  replay a '4 -' '1 UP' '100 -' '1 UP' '100 -'
  serve --at 200
  debug 'print ticks' 'watch climber.y' reverse-continue 'monitor frame' bt reverse-continue \
    'monitor frame' reverse-continue 'monitor frame' continue 'monitor frame' detach
  in_order '$1 = 199' 'Hardware watchpoint 1' 'Old value = 4' 'New value = 2' "$(at climbs)" \
    'frame 106 of' "$(at 'calls climb')" 'Old value = 2' 'New value = 0' 'frame 5 of' \
    "$end_of_history" 'frame 1 of' 'Old value = 0' 'New value = 2' 'frame 5 of'
}

test_a_watchpoint_sees_the_bios_a_dma_and_mirrors() {
  climber
  replay a '2 -' '1 A' '1 B' '1 RIGHT' '1 LEFT' '1 -'
  serve
  debug 'watch -l *(int(*)[3])&climber.ropes[2]' 'watch climber.x' continue bt continue \
    continue delete 'watch *(int*)((char*)&climber.x + 0x10000)' continue delete \
    'watch climber' 'monitor frame' reverse-continue reverse-continue 'monitor frame'
  in_order 'New value = {2228241, 0, 0}' "$(at 'calls BIOS')" '#1 ' ' update ' \
    'New value = {2228241, 0, 4456499}' copy_by_dma 'New value = 99' 'New value = 96' 'frame 6 of' \
    'New value = {x = 99, y = 0, ropes = {6,' 'New value = {x = 99, y = 0, ropes = {5,' 'frame 5 of'
}

test_a_dma_while_the_cpu_sleeps_is_seen_both_ways() {
  climber
  replay a '1 DOWN+B' '9 -'
  serve --at 5
  debug 'watch copy_of_ticks' continue reverse-continue reverse-continue continue
  in_order 'Old value = 4' 'New value = 5' "$(at waits)" 'New value = 4' 'New value = 3' \
    "$(at waits)" 'New value = 4'
}

test_read_and_access_watchpoints_stop_where_nothing_changes() {
  climber
  replay a '6 -' '1 DOWN' '3 -'
  serve
  debug 'rwatch secret' continue 'monitor frame' delete 'awatch climber.grip' continue \
    'monitor frame' delete 'rwatch climber.grip' continue
  in_order 'Value = 7' "$(at 'reads the secret')" 'frame 7 of' 'Value = 5' 'frame 8 of' "$end_of_history"
}

test_lines_are_stepped_both_ways_over_and_into_calls() {
  local flag
  for flag in -O0 -Og; do
    climber "$flag"
    replay a '9 -'
    serve --at 3
    debug "tbreak $(at 'calls twice')" continue step finish reverse-step reverse-finish \
      'x/i $pc' "tbreak $(at 'calls await_frame')" continue next 'echo back\n' reverse-next \
      'monitor frame'
    in_order '/* calls twice */' 'twice (number=' 'Value returned is $1 = 6' 'twice (number=' \
      'update (keys=' '/* calls twice */' $'bl\t' '/* calls await_frame */' '/* calls update */' back \
      '/* calls await_frame */' 'frame 3 of'
    same "$(output | sed -n '/^back/,$p' | grep -F ' at game.c' || true)" ''
  done
}

test_reverse_next_passes_over_a_function_that_was_entered_in_its_middle() {
  climber -O0
  replay a '9 START'
  serve
  debug "tbreak $(at 'has added')" continue 'print secret' reverse-next 'print secret' bt
  in_order '$1 = 10' '/* adds two */' '$2 = 8' '#0  rest ()'
}

test_a_step_back_undoes_a_step_even_across_the_bios_and_frames() {
  climber
  replay a '9 UP+LEFT+A'
  serve --at 2
  printf '%s\n' 'set $i = 0' 'while $i++ < 300' 'printf "forth %x %d\n", $pc, ticks' stepi end \
    'while --$i > 0' reverse-stepi 'printf "back %x %d\n", $pc, ticks' end >walk.gdb
  debug 'source walk.gdb'
  same "$(output | sed -n 's/^back //p' | tac)" "$(output | sed -n 's/^forth //p')"
  (($(output | sed -n 's/^forth .* //p' | sort -u | wc -l) > 2)) || fail 'it crossed no frames'
  never_says on_interrupt
  same "$(output | grep -E '^forth [0-9a-f]{1,4} ' || true)" ''
}

test_next_passes_over_an_interrupt_unless_it_holds_a_breakpoint() {
  climber -O0
  replay a '9 -'
  serve
  debug "tbreak $(at waits)" continue next 'print blanks' "tbreak $(at waits)" continue \
    "break $(at 'counts a blank')" next
  in_order '/* has waited */' '$1 = 2' 'Breakpoint 3, on_interrupt'
}

test_a_tick_that_starts_in_the_bios_has_a_backtrace() {
  climber -O0
  game_file 'tick = "frame"'
  replay a '9 -'
  serve --at 5
  debug bt finish next 'monitor frame'
  in_order '#0 ' wait_for_vertical_blank "$(at waits)" "$(at 'calls await_frame')" \
    '/* has waited */' 'frame 5 of 9'
}

test_goto_moves_both_ways_and_set_lines_are_played() {
  climber
  replay a '2 -' 'trace from here' '50 -' 'set y = 40' '50 UP'
  serve --at 51
  debug 'print climber.y' 'monitor goto 0:01' continue 'print climber.y' 'monitor goto 2' continue \
    'print ticks' reverse-continue 'monitor frame' 'monitor goto 101'
  in_order '$1 = 40' '$2 = 58' '$3 = 3' '2 frames before frame 1' 'no frame 101; the last is 100'
}

test_a_crash_is_a_signal_at_its_instruction_and_can_be_left_backward() {
  climber
  replay a '1 UP' '3 -' '1 R' '9 -'
  serve
  debug continue 'monitor frame' continue 'watch climber.y' reverse-continue
  in_order 'undefined instruction' SIGILL "$(at traps)" 'frame 5 of' SIGILL 'New value = 0'
  replay a '3 -' '1 L' '9 -'
  serve --at 9
  grep -q 'it starts where the game fails, before frame 9' warned || fail "no warning"
  debug 'x/i $pc' bt continue
  in_order bx ' update ' 'jumped to 0x00000000' SIGSEGV
  replay a '3 -' '1 UP+B' '9 -'
  serve
  debug continue
  in_order 'fatal error: ow' SIGABRT "$(at panics)"
}

test_a_hang_ends_the_history() {
  climber -O0
  game_file 'timeout = 1'
  replay a '3 -' '1 SELECT' '9 -'
  serve
  debug continue
  in_order 'had no tick for 60 video frames' "$end_of_history" "$(at hangs)"
}

test_a_write_is_refused_and_changes_nothing() {
  climber
  replay a '9 UP'
  serve --at 4
  debug 'set var climber.y = 1' 'set $r0 = 1' 'print twice(1)' 'print climber.y' kill
  in_order 'Cannot access memory' 'a replay is read-only' 'a replay is read-only' '$1 = 6' killed
  grep -q 'a replay is read-only' warned || fail "no warning"
}

test_a_rom_with_no_elf_is_debugged_by_address() {
  climber
  arm-none-eabi-objcopy -O binary game.elf game.gba
  echo 'rom = "game.gba"' >game.toml
  replay a '9 UP'
  serve --at 4
  grep -qF 'gdb-multiarch -ex' served || fail 'the hint names an ELF'
  debug 'break *climb' reverse-continue reverse-stepi 'print climber.y'
  in_order 'Breakpoint 1, climb' "$(at 'calls climb')" '$1 = 4'
}

test_the_chosen_console_of_a_link_is_debugged() {
  source_of_game ''
  cp -f "$root/tests/tools/machines/rom/programs/link.c" game.c
  build_game
  game_file '[watch]' 'sum = "link.sum"'
  replay a 'players 2' '1 A | A' '40 - | -' '1 UP | LEFT' '40 - | -'
  exits 0 framelock run a.replay
  local sums player
  read -ra sums <<<"$(column sum)"
  for player in 1 2; do
    serve --at 80 --player "$player"
    debug 'print link.seat' 'print link.sum' 'watch link.heard[1]' reverse-continue reverse-continue \
      'monitor frame' continue
    in_order "\$1 = $((player - 1))" "\$2 = ${sums[2 * 78 + player - 1]}" 'New value = 32' \
      'New value = 0' 'frame 42 of' 'New value = 32'
  done
  exits 2 framelock debug a.replay --port 0 --seat 3
  complains 'there is no player 3'
}

# hears TEXT: comes next from descriptor 3.
hears() {
  local heard
  read -r -t 60 -N "${#1}" -u 3 heard || true
  same "$heard" "$1"
}

test_nonsense_and_lost_peers_leave_it_serving() {
  climber
  replay a '1000000 -'
  serve --at 3
  exec 4<>"/dev/tcp/127.0.0.1/$port"
  # The server may hang up before the last line is sent.
  (printf 'POST / HTTP/1.1\r\n\r\n$k#6b') >"/dev/tcp/127.0.0.1/$port" || true
  (printf '+$' && head -c 3000000 /dev/zero && cat game.elf) >"/dev/tcp/127.0.0.1/$port" || true
  printf '+$c#63' >"/dev/tcp/127.0.0.1/$port"
  exec 3<>"/dev/tcp/127.0.0.1/$port"
  printf '+$c#00$c#63' >&3
  hears '-+'
  printf '$k#6b' >"/dev/tcp/127.0.0.1/$port" || true
  printf '\3' >&3
  hears '$T02thread:1;#d4'
  exec 3>&-
  debug 'monitor frame' 'print ticks'
  in_order 'frame 3 of 1000000' '$1 = 2'
}

test_bad_usage_is_refused() {
  climber
  replay a '9 -'
  exits 2 framelock debug a.replay --port 0 --at 10
  complains 'it has no frame 10; its last is 9'
  exits 2 framelock debug a.replay --port 65536
  replay fall '1 R'
  replay late 'setup fall.replay' '9 -'
  exits 2 framelock debug late.replay --port 0
  complains 'the game fails before the replay begins'
  bystander
  exits 2 framelock debug bystander.replay --port 0
  complains 'only a game with a rom'
  serve
  exits 2 framelock debug a.replay --port "$port"
  complains "127.0.0.1:$port: the port is in use"
  grep -qE " 0100007F:$(printf %04X "$port") 0+:0+ 0A " /proc/net/tcp || fail 'it is not on loopback'
}

run_tests
