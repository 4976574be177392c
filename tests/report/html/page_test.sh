#!/usr/bin/env bash
# The HTML report, in a real browser.
source tests/support/shell.sh
source tests/report/html/browser.sh
PATH=$PWD/tools/cli:$PATH

readonly heavy=(--set friction.gravity=0.1)

state_rows() { grep -E "^[0-9]+,$1," | cut -d, -f3-; }

test_the_worst_replay_comes_first_under_the_change_of_tuning() {
  framelock init . >/dev/null
  local head=$'level levels/gap.level\ntuning tuning.toml\n'
  echo "$head"'9 -' >a-still.replay
  echo "$head"'3 A' >b-hop.replay
  framelock bless . >/dev/null
  echo 'nonsense' >c-broken.replay
  exits 2 framelock verify . "${heavy[@]}" --report report.html
  same "$(browse report.html '
    say(text("#tally"));
    say(texts("nav .name").join(" "));
    say(texts("nav .badge").join(", "));
    say(texts(".key, .measure").slice(0, 2).join("; "));
    say(text("#result"));
    say([text("#frame"), texts(".held"), texts(".differs td:first-child")].join("; "));
    say(inkOn("#stage", ["golden", "now", "diverges", "solid", "bad", "good", "pen"]));
    say(inkOn("#plots", ["golden", "now"]));
    press("ArrowRight"); press("ArrowRight", true); press("ArrowLeft");
    say(text("#frame"));
    press("d");
    say(text("#frame"));
    const scrubber = document.querySelector("#scrubber");
    scrubber.value = 170;
    scrubber.dispatchEvent(new Event("input"));
    say(text("#frame"));
    press(" ");
    await until(() => text("#play") === "Play");
    say(text("#frame"));
    await choose(() => press("ArrowDown"));
    say(text("#name"));
    say("invalid styles: " + invalidStyles().length);
  ')" '1 passed, 3 failed, 1 unreadable
gap.replay jump.replay b-hop.replay c-broken.replay a-still.replay
outcome changed, expect failed, moved, unreadable, passed
gravity0.046875 → 0.09765625 px/frame^2; jump_height41.67 → 19.49 px
won on frame 160 before; now dies on frame 84
frame 41 of 182; A,RIGHT; y,vy
golden,now,diverges,solid,bad,good
golden,now
frame 51 of 182
frame 41 of 182
frame 171 of 182
frame 182 of 182
jump.replay
invalid styles: 0'
}

test_the_page_shows_every_value_of_both_traces_exactly() {
  framelock init . >/dev/null
  printf '%s\n' 'level levels/gap.level' 'tuning momentum' 'players 2' '9 - | LEFT+A+START' \
    '75 RIGHT | RIGHT' '26 A | -' >two.replay
  framelock bless two.replay >/dev/null
  exits 0 framelock view two.replay --set momentum.run_speed=133 -o two.html
  diff <(browse two.html '
    document.querySelector("#player").selectedIndex = 1;
    shownTrace(1);
    shownTrace(2);
  ') <(cat two.golden.csv <(framelock run two.replay --set momentum.run_speed=133) | state_rows 2)
}

test_names_and_comments_stay_text_and_a_sparse_golden_draws() {
  framelock init . >/dev/null
  local name='<img src=x onerror=say(1)>{script}&amp;é' comment='</script><!--<script>say(2)</script>'
  sed "1c# $comment" jump.replay >"$name.replay"
  printf 'vy\n0\n1\n' >"$name.golden.csv"
  exits 1 framelock verify "$name.replay" --report report.html
  same "$(browse report.html '
    say(text("nav .name"));
    say(text("#comment").trim());
    say(text("#notice"));
    say(texts(".differs td"));
  ')" "$name.replay
$comment
The golden lacks x or y, so it has no path.
vy,1,0"
  ! grep -E 'https?:|(src|href)="' report.html || fail 'the page refers to another file'
}

run_tests
