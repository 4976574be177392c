#!/usr/bin/env bash
# Whole games, with a meddler or a proxy between the players and the server.

source tests/net/serving.sh

readonly bot=$PWD/tests/net/bot meddler=$PWD/tests/net/meddler gba=$PWD/tools/cli/gba/framelock-gba
readonly rom=$PWD/tests/tools/machines/rom/link.elf
unset DISPLAY WAYLAND_DISPLAY

write_game() {
  printf 'rom = "%s"\n' "$rom" >game.toml
  printf 'game game.toml\nplayers 2\n30 RIGHT | UP\n30 LEFT | -\n' >a.replay
}

# play_rom [HOST_ARG...]: plays a.replay, and sets `code`.
play_rom() {
  launch p1 "$gba" host "$address" --inputs a.replay "$@"
  code=$(await p1 '^room ')
  exits 0 "$gba" join "$address" "$code" --inputs a.replay
  ends p1 0
}

hex() { od -An -v -tx1 | tr -d ' \n'; }

# has_seen FILE HEX
has_seen() { [[ $(hex <"$1") == *"$2"* ]]; }

test_a_meddler_reads_no_secret_and_changes_nothing() {
  serve --metrics 127.0.0.1:0
  launch meddler "$meddler" "${address##*:}"
  address=$(await meddler '^listening on ')
  write_game
  printf 'the save of the first player' >mine.sav
  play_rom --save mine.sav
  grep -qF 'the save of the first player' matches/*.match || fail "the save never crossed"
  launch host "$bot" "$address" 120
  launch guest "$bot" "$address" 120 "$(await host '^room ')"
  ends host 0
  ends guest 0
  exits 0 "$framelock" verify matches

  local secret secrets=("$(printf 'the save of the' | hex)" "$(printf %s "$code" | hex)"
    "$(printf %s "$(await host '^room ')" | hex)" "$(await host '^token ')" "$(await guest '^token ')")
  for secret in "${secrets[@]}"; do
    ! has_seen tcp.bin "$secret" || fail "TCP shows $secret"
    ! has_seen udp.bin "$secret" || fail "UDP shows $secret"
  done

  # The same search finds each of them once it has passed in the clear.
  for secret in "${secrets[@]}"; do
    for kind in tcp udp; do
      basenc --base16 --decode <<<"${secret^^}" >"/dev/$kind/${address%:*}/${address##*:}"
      eventually has_seen $kind.bin "$secret"
    done
  done

  kill -TERM "${pids[meddler]}"
  ends meddler 0
  same "$(await meddler '^answers to the other port ')" 0
  local passed taken
  passed=$(await meddler '^passed ')
  taken=$(fetch "http://$(await server '^metrics on ')/metrics" |
    awk '/^framelock_datagrams_received/ { n += $2 } /^framelock_datagrams_ignored/ { n -= $2 } END { print n }')
  ((taken >= 120 && taken <= passed)) || fail "the server took $taken datagrams, and $passed were true"
  same "$(metric desyncs_total)" 0
}

test_a_changed_certificate_is_refused_until_it_is_accepted() {
  export XDG_STATE_HOME=$PWD/state
  write_game
  serve --state first
  exits 2 "$gba" join "$address" 000000000000 --inputs a.replay
  complains "first visit to $address: pinned its certificate, $(await server '^fingerprint ')"
  stop_server

  launch server "$server" --listen "$address" --state second
  local new
  new=$(await server '^fingerprint ')
  exits 2 "$gba" host "$address" --inputs a.replay
  complains "its certificate has changed"
  complains "--accept-certificate $new"
  exits 2 "$gba" host "$address" --inputs a.replay --accept-certificate yes
  complains "--accept-certificate takes the 32 pairs of hex digits"
  # The guest needs no option, since the host has changed the pin.
  play_rom --accept-certificate "$new"
  same "$(grep -c 'opened for' server.log)" 1
}

test_windows_play_over_udp_behind_caddy() {
  export XDG_STATE_HOME=$PWD/state XDG_DATA_HOME=$PWD/data XDG_CONFIG_HOME=$PWD/config
  # Caddy cannot pick a free port, so it gets an address of its own.
  local ip=127.$((RANDOM % 250 + 1)).$((RANDOM % 250)).$((RANDOM % 250 + 1))
  launch server "$server" --listen "$ip:0" --trusted-proxy 127.0.0.1 --metrics 127.0.0.1:0 \
    --public-url "https://$ip:17443"
  cat >Caddyfile <<END
{
  admin off
  skip_install_trust
  auto_https disable_redirects
}
https://$ip:17443 {
  bind $ip
  tls internal
  reverse_proxy $(await server '^listening on ')
}
END
  launch caddy "${CADDY:-caddy}" run
  export SSL_CERT_FILE=$PWD/data/caddy/pki/authorities/local/root.crt
  address=$(await server '^page ')
  eventually fetch --fail --cacert "$SSL_CERT_FILE" --output site.json "${address}site.json"

  write_game
  play_rom
  same "$(sed 1d state/framelock/known_servers)" "$ip:17443 authority"
  (($(metric datagrams_sent_total) >= 30)) || fail "the game did not use UDP"
}

run_tests
