// The pages under test, each made as a user would make it.
/* eslint-env node */
'use strict';

const assert = require('assert').strict;
const {execFileSync, spawnSync} = require('child_process');
const fs = require('fs');
const path = require('path');

const REPLAYS = path.resolve('replays');
const WALKER = path.resolve('tests/tools/machines/rom/walker-O2.elf');
const MEADOW = `level ${REPLAYS}/levels/meadow.level\n`;
const GAP = 'level levels/gap.level\ntuning tuning.toml\n';
const ODD_NAME = '<img src=x onerror=alert(1)> {script}&amp;é #1%20+frame=2\'.replay';
const ODD_COMMENT = '</script><!--<script>alert(2)</script>';

class Folder {
  constructor() {
    this.path = fs.mkdtempSync(path.join(process.env.TEST_TMPDIR, 'page'));
    this.page = path.join(this.path, 'page.html');
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.path, name)), {recursive: true});
    fs.writeFileSync(path.join(this.path, name), text);
  }

  read(name) {
    return fs.readFileSync(path.join(this.path, name), 'utf8');
  }

  edit(name, from, to) {
    assert(this.read(name).includes(from));
    this.write(name, this.read(name).replace(from, to));
  }

  // Returns what it printed, on both streams.
  framelock(exitCode, ...args) {
    const {status, stdout, stderr} =
        spawnSync('framelock', args, {cwd: this.path, encoding: 'utf8', maxBuffer: 1e8});
    assert.equal(status, exitCode, `framelock ${args.join(' ')}\n${stdout}${stderr}`);
    return stdout + stderr;
  }

  report(exitCode, ...args) {
    this.printed = this.framelock(exitCode, 'verify', ...args, '--report', this.page);
  }

  git(...args) {
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=', ...args],
      {cwd: this.path, stdio: 'pipe'});
  }

  commitAll() {
    this.git('init', '--initial-branch=main');
    this.git('add', '.');
    this.git('commit', '--message=first');
  }

  view(...args) {
    this.framelock(0, 'view', ...args, '-o', this.page);
  }
}

// A program whose trace is this awk script's output, and whose key `step` is `step` there.
function addProgram(folder, script, frames = 20) {
  folder.write('game.awk', `BEGIN { step = ENVIRON["FRAMELOCK_KEY_STEP"] }\n${script}\n`);
  folder.write('game.toml', 'program = ["awk", "-f", "game.awk"]\n[keys]\nstep = 1\n');
  folder.write('a.replay', `game game.toml\n${frames} -\n`);
}

const ENEMIES = 300;

// Enemy 3 goes `step` times as fast from frame 11, and from frame 16 `step` fills the grid.
const WIDE_GAME = `
NR == 1 {
  printf "x,y,hero.pos.x,hero.pos.y,hero.vel.x,hero.vel.y,hero.hitSize.x,hero.hitSize.y"
  printf ",hero._box._pos._x,hero._box._pos._y"
  for (i = 0; i < ${ENEMIES}; ++i)
    printf ",enemy[%d].x,enemy[%d].y,enemy[%d].hp,enemy[%d].age", i, i, i, i
  for (i = 0; i < 25; ++i) printf ",grid[%d][%d]", i / 5, i % 5
  print ""
}
{
  printf "%d,50,%d,12800,1,1,8,12,2,3", NR, NR * 256
  for (i = 0; i < ${ENEMIES}; ++i)
    printf ",%d,%d,3,%d", i % 40 + (i == 3 && NR > 10 ? step : 1) * NR, 30 + i % 41, NR + i
  for (i = 0; i < 25; ++i) printf ",%d", (NR > 15 ? step : 0)
  print ""
}`;

// The walker's game, from where its hero stands at x = 16.
function addWalker(folder, lines = '') {
  folder.write('game.toml', `rom = "${WALKER}"\nsetup = "start.replay"\n${lines}[watch]\n` +
      'x = { path = "hero.pos.x", scale = 256 }\ny = { path = "hero.pos.y", scale = 256 }\n');
  folder.write('start.replay', '1 START\nwait x == 16\n');
}

// Only the screen's bottom right corner is compared. Its red then goes from 16 to 22, as the hero
// walks before the replay starts, and no column tells.
function changeOnlyPictures(folder) {
  folder.write('game.toml', `rom = "${WALKER}"\nsetup = "start.replay"\nscreens = 20\n` +
      'screen_ignore = [[0, 0, 240, 100], [0, 0, 200, 160]]\n[watch]\n' +
      'y = { path = "hero.pos.y", scale = 256 }\n');
  folder.write('start.replay', '1 START\nwait y == 100\n');
  folder.write('a.replay', 'game game.toml\n50 -\n');
  folder.framelock(0, 'bless', 'a.replay');
  folder.commitAll();
  folder.edit('start.replay', '100\n', '100\n4 RIGHT\n');
}

const RECIPES = {
  retuned(folder) {
    folder.framelock(0, 'init', '.');
    folder.write('a-still.replay', `${GAP}9 -\n`);
    folder.write('b-hop.replay', `${GAP}3 A\n`);
    folder.write('long.replay', `${GAP}9000 -\n`);
    folder.write('shortened.replay', `${GAP}60 -\n`);
    folder.write('world_one/castle_in_the_clouds/second_checkpoint_skip.replay',
      'level ../../levels/gap.level\ntuning friction\n9 -\n');
    folder.framelock(0, 'bless', '.');
    folder.edit('shortened.replay', '60 -', '30 -');
    folder.edit('tuning.toml', 'gravity = 0.05', 'gravity = 0.1');
    folder.write('c-broken.replay', 'nonsense\n');
    folder.report(2, '.');
  },

  fourTunings(folder) {
    folder.framelock(0, 'init', 'starter');
    const names = ['ice', 'moon', 'normal', 'water'];
    for (const name of names) {
      folder.write(`${name}.toml`, 'model = "friction"\ngravity = 0.25\n');
      folder.write(`${name}.replay`,
        `level starter/levels/gap.level\ntuning ${name}.toml\n2 -\n9 A\n`);
    }
    const replays = names.map((name) => `${name}.replay`);
    folder.framelock(0, 'bless', ...replays);
    for (const name of names) folder.edit(`${name}.toml`, '0.25', '0.5');
    folder.report(1, ...replays);
  },

  // Runners go 1 px a frame, so on this floor they finish in the order that they stand in.
  race(folder) {
    folder.write('a.level', `${'.'.repeat(20)}\n.1${'.'.repeat(17)}G\n${'#'.repeat(20)}\n`);
    folder.write('race.replay', 'level a.level\ntuning runner\nplayers 4\n' +
        'start 110 16 | 90 16 | 50 16 | 70 16\n150 - | - | - | -\n');
    folder.framelock(0, 'bless', '.');
    folder.edit('race.replay', '110 16 | 90 16', '90 16 | 110 16');
    folder.report(1, '.');
  },

  match(folder) {
    folder.framelock(0, 'init', '.');
    fs.copyFileSync(`${REPLAYS}/players/derby-over-a-bad-line.match`, `${folder.path}/z.match`);
    folder.write('a.replay', 'level levels/gap.level\ntuning momentum\n30 RIGHT\n');
    folder.framelock(0, 'bless', 'a.replay');
    folder.report(1, '.', '--set', 'momentum.run_speed=133');
  },

  twoPlayers(folder) {
    folder.framelock(0, 'init', '.');
    folder.write('two.replay', 'level levels/gap.level\ntuning momentum\nplayers 2\n' +
        '9 - | LEFT+A+START\n75 RIGHT | RIGHT\n26 A | -\n');
    folder.framelock(0, 'bless', 'two.replay');
    const faster = ['two.replay', '--set', 'momentum.run_speed=133'];
    folder.traces = [folder.read('two.golden.csv'), folder.framelock(0, 'run', ...faster)];
    folder.view(...faster);
  },

  stretch(folder) {
    folder.framelock(0, 'init', '.');
    folder.trace = folder.read('gap.golden.csv');
    folder.view('gap.replay', '--from', '0:01', '--to', '100');
  },

  oddNames(folder) {
    folder.framelock(0, 'init', '.');
    folder.write(ODD_NAME, `# ${ODD_COMMENT}\n${GAP}5 -\n`);
    folder.write(ODD_NAME.replace('.replay', '.golden.csv'), 'vy\n0\n1\n');
    folder.report(1, 'gap.replay', ODD_NAME, '--set', 'friction.gravity=0.1');
  },

  checks(folder) {
    folder.framelock(0, 'init', '.');
    folder.write('safe.check', `${GAP}budget 2000\nnever y < 0\n`);
    folder.write('low.check', `${GAP}budget 20000\nnever y < 100\n`);
    folder.report(1, 'low.check', 'safe.check');
  },

  review(folder) {
    folder.framelock(0, 'init', '.');
    folder.write('hop.replay', `${GAP}3 A\n`);
    folder.write('still.replay', `${GAP}3 -\n`);
    folder.framelock(0, 'bless', '.');
    folder.commitAll();
    folder.git('rm', 'gap.*', 'jump.*');
    folder.write('fresh.replay', `${GAP}3 B\n`);
    folder.edit('tuning.toml', 'gravity = 0.05', 'gravity = 0.1');
    folder.framelock(0, 'bless', '.');
    folder.framelock(0, 'review', '.', '--base', 'main', '--report', folder.page);
  },

  pathless(folder) {
    addProgram(folder, 'NR == 1 { print "x,<b>mood</b>,É,é,tiny" }\n' +
        '{ print NR "," (NR * step > 10 ? "<i>cross</i>" : "calm") ",1," NR * 2 ",0.0000001" }');
    folder.framelock(0, 'bless', '.');
    folder.report(1, '.', '--set', 'game.step=2');
  },

  rom(folder) {
    addWalker(folder);
    folder.write('a.replay', 'game game.toml\n4 RIGHT\n60 -\n');
    folder.write('b.replay', 'game game.toml\nplayers 2\n2 RIGHT | -\n9 - | -\n');
    folder.framelock(0, 'bless', 'a.replay', 'b.replay');
    folder.edit('a.replay', '4 RIGHT\n60', '7 RIGHT\n57');
    folder.report(1, 'a.replay', 'b.replay');
  },

  // Its hero stands still for 200 frames, and then walks for 30 where the golden's walked for 20.
  lateRom(folder) {
    addWalker(folder);
    folder.write('a.replay', '# A long wait, and then a short walk.\ngame game.toml\n200 -\n' +
        '20 RIGHT\n200 -\nexpect x == 46\n');
    folder.framelock(0, 'bless', 'a.replay');
    folder.edit('a.replay', '20 RIGHT\n200', '30 RIGHT\n190');
    folder.report(1, 'a.replay');
  },

  // The hero's raw place is watched twice more: as itself, and with x and y swapped as a twin's.
  rawUnits(folder) {
    addWalker(folder);
    folder.write('game.toml', `${folder.read('game.toml')}hero = "hero"\n` +
        'twin_x = "hero.pos.y"\ntwin_y = "hero.pos.x"\n');
    folder.write('a.replay', 'game game.toml\n80 RIGHT\n');
    folder.view('a.replay');
  },

  romView(folder) {
    addWalker(folder);
    folder.write('a.replay', 'game game.toml\n10 RIGHT\n');
    folder.view('a.replay');
  },

  pictures(folder) {
    changeOnlyPictures(folder);
    folder.write('b.replay', 'game game.toml\n5 -\n');
    folder.framelock(0, 'bless', 'b.replay');
    fs.rmSync(path.join(folder.path, 'b.golden.png'));
    folder.report(1, 'a.replay', 'b.replay');
  },

  reviewedPictures(folder) {
    changeOnlyPictures(folder);
    folder.framelock(0, 'bless', '--screens', 'a.replay');
    folder.framelock(0, 'review', 'a.replay', '--base', 'main', '--report', folder.page);
  },

  always(folder) {
    addWalker(folder);
    folder.write('a.replay', 'game game.toml\n40 RIGHT\n');
    folder.framelock(0, 'bless', 'a.replay');
    addWalker(folder, 'always = ["x < 50", "lag_frames == 0"]\n');
    // This stands in for the source, in a project that has moved since its build.
    folder.write('walker.c',
      Array.from({length: 200}, (_, i) => `</script><b>line ${i + 1}\n`).join(''));
    fs.utimesSync(`${folder.path}/walker.c`, 0, 0);
    folder.report(1, 'a.replay');
  },

  starterCore(folder) {
    folder.framelock(0, 'init', '.', '--core');
    execFileSync('make', ['core'], {cwd: folder.path, stdio: 'pipe'});
    folder.edit('game.toml', 'gravity = 0.25', 'gravity = 0.3');
    folder.report(1, '.');
  },

  // The bat dies on frame 6 times `step`, and the rat goes `step` a frame.
  enemies(folder) {
    addProgram(folder, 'NR == 1 { print "x,y,bat_x,bat_y,bat_alive,rat.pos.x,rat.pos.y" }\n' +
        '{ print NR * 5 ",0,30,-20," (NR < 6 * step) "," 50 + NR * step ",20" }');
    folder.framelock(0, 'bless', '.');
    folder.view('a.replay', '--set', 'game.step=2');
  },

  // The golden's player takes the coin at x = 60, and today's stops short of it.
  coin(folder) {
    folder.write('a.level', `${'.'.repeat(14)}\n.1.....o....G.\n${'#'.repeat(14)}\n`);
    folder.write('a.replay', 'level a.level\ntuning platformer\n40 RIGHT\n20 -\n');
    folder.framelock(0, 'bless', '.');
    folder.write('b.replay', folder.read('a.replay'));
    folder.write('b.golden.csv',
      folder.framelock(0, 'run', 'b.replay', '--set', 'platformer.run_speed=10'));
    folder.edit('a.replay', '40 RIGHT\n20', '4 RIGHT\n56');
    folder.report(1, '.');
  },

  // It walks from x = 1 to 10, and on frame 11 is put at 101. With `step` 2 it dies there first.
  respawn(folder) {
    addProgram(folder, 'NR == 1 { print "x,y,status" }\n{ print NR + (NR > 10) * 90 ",0," ' +
        '(NR == 10 && step == 2 ? "dead" : "playing") }');
    folder.write('b.replay', 'game game.toml\nkey step = 2\n20 -\n');
    folder.framelock(0, 'bless', '.');
    folder.report(0, '.');
  },

  wide(folder) {
    addProgram(folder, WIDE_GAME);
    folder.framelock(0, 'bless', '.');
    folder.report(1, '.', '--set', 'game.step=2');
  },

  // Every one of its thousand columns is random on every frame, and `n` differs from frame 301.
  noisy(folder) {
    addProgram(folder, 'NR == 1 { srand(1); printf "n"\n' +
        'for (i = 0; i < 1000; ++i) printf ",c[%d]", i; ' +
        'print "" }\n{ printf "%d", (NR > 300 ? step : 0); ' +
        'for (i = 0; i < 1000; ++i) printf ",%d", rand() * 1e9; print "" }', 400);
    folder.write('a.golden.csv', folder.framelock(0, 'run', 'a.replay'));
    folder.report(1, '.', '--set', 'game.step=2');
  },

  twoTunings(folder) {
    for (const name of ['momentum', 'modern']) {
      folder.write(`${name}.replay`, `${MEADOW}tuning ${name}\n40 RIGHT\n`);
    }
    folder.framelock(0, 'bless', '.');
    folder.report(1, '.', '--set', 'momentum.run_speed=33');
  },

  editedAndSet(folder) {
    folder.framelock(0, 'init', '.');
    folder.edit('tuning.toml', 'jump_speed = 2', 'jump_speed = 3');
    folder.report(1, 'gap.replay', '--set', 'friction.gravity=0');
  },

  many(folder) {
    for (let i = 10; i < 43; ++i) {
      folder.write(`${i}.replay`, `${MEADOW}tuning friction\n9 A\n`);
    }
    folder.framelock(0, 'bless', '.');
    folder.report(1, '.', '--set', 'friction.gravity=0.1');
  },

  levelless(folder) {
    addProgram(folder,
      'NR == 1 { print "x,y,bat_x,bat_y,speed_x,speed_y" }\n{ print NR * step / 10 "," ' +
        '(NR == 5 ? "-" : NR % 7 / 10) "," (NR > 9 ? 1 : "-") ",0.2,2,0.2" }');
    folder.framelock(0, 'bless', '.');
    folder.view('a.replay', '--set', 'game.step=2');
  },
};

const pages = Object.fromEntries(Object.entries(RECIPES).map(([name, recipe]) => {
  const folder = new Folder();
  recipe(folder);
  return [name, folder];
}));

module.exports = {pages, ENEMIES, ODD_NAME, ODD_COMMENT};
