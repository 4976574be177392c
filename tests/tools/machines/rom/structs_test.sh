#!/usr/bin/env bash
# Structs and arrays as watches, and [status].

source tests/tools/machines/rom/tiny_games.sh

readonly whole_hero='hero = { path = "hero", except = ["rival", "look.both"] }'

started() {
  hopper "$@"
  echo '1 START' >start.replay
  replay a '2 RIGHT' '3 A'
}

watching() { game_file 'setup = "start.replay"' '[watch]' "$@"; }

test_a_struct_gives_a_column_for_each_value_and_no_address() {
  started
  watching "$whole_hero"
  exits 0 framelock run a.replay
  same "$(output | grep ^frame)" \
    'frame,player,buttons,hero.pos.x,hero.pos.y,hero.state,hero.vy,hero.dash.timer,hero.dash.stamina,hero.frames,hero.look.bytes[0],hero.look.bytes[1]'
  same "$(output | tail -n 1)" '5,1,A,4864,25984,8,-832,0,90,set,0,0'
  exits 0 framelock bless .
  for flags in -O0 -Os '-O2 -flto'; do
    # shellcheck disable=SC2086
    hopper $flags
    exits 0 framelock verify . --strict
  done
}

test_elements_are_picked_and_conditions_and_set_take_their_names() {
  started
  watching 'spark = "sparks[1..2]"' 'drift = { path = "sparks[*].x", scale = 2 }'
  replay a 'set spark[2].y = 7' '2 -' 'expect drift[3] == 3 and spark[2].y == 7'
  exits 0 framelock run a.replay
  same "$(output | grep ^frame | cut -d, -f4-)" \
    'spark[1].x,spark[1].y,spark[2].x,spark[2].y,drift[0],drift[1],drift[2],drift[3]'
  same "$(output | tail -n 1)" '2,1,-,2,0,4,7,0,1,2,3'
}

test_a_digest_is_one_column_that_any_value_changes() {
  started -DSPARKS=3000
  watching 'all = { path = "sparks", digest = true }' 'last = "sparks[2999].y"'
  local before
  before=$(traced all '1 -')
  [[ $before != "$(traced all 'set last = 1' '1 -')" ]] || fail "the digest missed a value"
  hopper -DSPARKS=3000 -O0
  same "$(traced all '1 -')" "$before"
  replay a 'set all = 1' '1 -'
  exits 2 framelock run a.replay
  complains 'all cannot be set: it is a digest'
}

test_names_spell_a_number() {
  started
  watching 'state = { path = "hero.state", names = "idle run fall=8" }'
  same "$(traced state '1 -' '1 A' 'expect state == fall')" 'idle fall'
}

test_a_wide_failure_shows_only_the_first_columns_that_differ() {
  started -DSPARKS=2048
  watching 'spark = "sparks"'
  exits 0 framelock bless .
  exits 0 framelock verify .
  awk -F, -v OFS=, '$1 == 2 { for (i = 4000; i < 4030; ++i) $i = 5 } 1' a.golden.csv >edited.csv
  exits 1 framelock diff a.golden.csv edited.csv
  prints 'spark[1998].x'
  mv edited.csv a.golden.csv
  exits 1 framelock verify . --json results.json
  prints 'and 20 more columns'
  (($(output | wc -l) < 20)) || fail "the failure is too long to read"
  same "$(jq '.replays[0].difference.fields | length' results.json)" 30
}

test_status_is_made_from_conditions() {
  started
  watching "$whole_hero" '[status]' 'won = "hero.pos.x > 4500"' 'dead = "hero.dash.stamina < 100"'
  same "$(traced status '2 RIGHT' '1 A' 'expect status == dead and lag_frames == 0')" 'playing won dead'
  replay a '2 RIGHT'
  exits 0 framelock bless a.replay
  hopper -DUNIT=128
  exits 1 framelock verify a.replay
  prints 'won on frame 2 before; now neither wins nor dies'
}

test_a_bad_watch_names_its_cause_and_changes_no_golden() {
  started -DSPARKS=2049
  watching "$whole_hero"
  exits 0 framelock bless .
  local before line message
  before=$(snapshot_of_goldens)
  while IFS='|' read -r line message; do
    watching "$(printf '%b' "$line")"
    exits 2 framelock bless .
    complains "$message"
    same "$(snapshot_of_goldens)" "$before"
  done <<'END'
spark = "sparks"|game.toml:4: spark takes the game past the limit of 4096 columns
hero = { path = "hero", except = "look" }|hero.rival (Hero*) points at its own type
hero = "hero"|in a union, so either may hold padding or an address; leave it out with except = ["look.both", "rival"]
hero = { path = "hero.dash", except = ["stamna"] }|'stamna', which matches nothing; did you mean 'stamina'?
hero = { path = "hero.dash", except = ["timer", "stamina"] }|hero holds no value
x = "hero.pos.x"\n[status]\nwon = "z > 600"|game.toml:6: unknown column 'z'
x = "hero.pos.x"\n[status]\nwon = "status == won"|unknown column 'status'
x = "hero.pos.x"\n[status]\nlost = "x > 1"|unknown status 'lost'
status = "hero.state"\n[status]\nwon = "status > 1"|has a status column of its own
x = { path = "hero.pos.x", scale = 256, names = "a b" }|names are for whole numbers
x = "hero.pos.x"\nscreens = 60|screens must stand above [watch]
END
}

test_digests_have_a_limit_together() {
  source_of_game 'const char table[65536] = {1}; int main(void) { for (;;) keys(); }'
  build_game
  game_file '[watch]' {a,b,c,d,e}' = { path = "table", digest = true }'
  replay a '1 -'
  exits 2 framelock run a.replay
  complains 'game.toml:7: e takes the watches past the limit of 262144 values'
}

run_tests
