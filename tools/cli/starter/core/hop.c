#include "hop.h"

enum { TILE = FRAMELOCK_TILE_SIZE, COLUMNS = 60, ROWS = 20, DRAWN_ROWS = 7 };
enum { TOP_SPEED = 7 * PIXEL_A_FRAME }; /* under a tile, so that nothing is skipped over */

static const char ground[DRAWN_ROWS][COLUMNS + 1] = {
    ".........................................................G..",
    ".........................................................G..",
    ".........................................................G..",
    "...................................#........#............G..",
    "######################...####################.........######",
    "######################^^^####################^^^^^^^^^######",
    "############################################################",
};

static inline int tile_at(const FramelockLevel* level, int32_t column, int32_t row) {
  const int32_t width = level->width > 0 ? level->width : COLUMNS;
  if (column < 0 || column >= width) return FRAMELOCK_SOLID;
  if (level->width > 0) {
    const int tile = row < 0 || row >= level->height ? 0 : level->tiles[row * width + column];
    /* Each kind that this game knows is a bit of its own. */
    return tile <= FRAMELOCK_GOAL ? tile : FRAMELOCK_EMPTY;
  }
  if (row < ROWS - DRAWN_ROWS || row >= ROWS) return FRAMELOCK_EMPTY;
  switch (ground[row - (ROWS - DRAWN_ROWS)][column]) {
    case '#': return FRAMELOCK_SOLID;
    case '^': return FRAMELOCK_HAZARD;
    case 'G': return FRAMELOCK_GOAL;
    default: return FRAMELOCK_EMPTY;
  }
}

int hop_tile(const FramelockLevel* level, int32_t column, int32_t row) {
  return tile_at(level, column, row);
}

static int32_t tile_of(int32_t position) { return position >> 19; /* of 8 px, rounding down */ }

static int32_t clamp(int32_t value, int32_t limit) {
  return value > limit ? limit : value < -limit ? -limit : value;
}

/* Every kind of tile that a box overlaps. Its feet are at x, y. */
static int tiles_under(const FramelockLevel* level, int32_t x, int32_t y, int width, int height) {
  const int32_t left = tile_of(x - width * PIXEL / 2), right = tile_of(x + width * PIXEL / 2 - 1);
  int found = 0;
  for (int32_t row = tile_of(y - height * PIXEL); row <= tile_of(y - 1); ++row) {
    for (int32_t column = left; column <= right; ++column) found |= tile_at(level, column, row);
  }
  return found;
}

static int touched_by(const Hero* hero, const FramelockLevel* level) {
  return tiles_under(level, hero->x, hero->y, HERO_WIDTH, HERO_HEIGHT);
}

static void steer(Hero* hero, unsigned held, unsigned pressed, const Tuning* tuning) {
  const int way = !!(held & FRAMELOCK_RIGHT) - !!(held & FRAMELOCK_LEFT);
  if (hero->dash_timer > 0 && --hero->dash_timer > 0) return;
  if (hero->on_ground) hero->can_dash = 1;
  if ((pressed & FRAMELOCK_B) && hero->can_dash && way != 0) {
    hero->dash_timer = tuning->dash_frames;
    hero->can_dash = 0;
    hero->vx = (int16_t)(way * tuning->dash_speed);
    hero->vy = 0;
    return;
  }
  hero->vx = (int16_t)(hero->vx + clamp(way * tuning->run_speed - hero->vx, tuning->acceleration));
  if ((pressed & FRAMELOCK_A) && hero->on_ground) hero->vy = (int16_t)-tuning->jump_speed;
  hero->vy = (int16_t)clamp(hero->vy + tuning->gravity, TOP_SPEED);
}

/* Whether feet that were at `old_y` have come down onto a one-way floor. */
static int has_met_one_way(const Hero* hero, int32_t old_y, const FramelockLevel* level) {
  return tile_of(hero->y - 1) > tile_of(old_y - 1) &&
         (tiles_under(level, hero->x, (tile_of(hero->y - 1) + 1) * TILE * PIXEL, HERO_WIDTH, 1) &
          FRAMELOCK_ONE_WAY);
}

/* Across and then up or down. A hero who would end in a solid stops flush against it. */
static void move(Hero* hero, const FramelockLevel* level) {
  const int32_t half = HERO_WIDTH * PIXEL / 2, height = HERO_HEIGHT * PIXEL, tile = TILE * PIXEL;
  const int32_t old_y = hero->y;
  hero->x += hero->vx * (PIXEL / PIXEL_A_FRAME);
  if (hero->vx != 0 && (touched_by(hero, level) & FRAMELOCK_SOLID)) {
    hero->x = hero->vx > 0 ? tile_of(hero->x + half - 1) * tile - half
                           : (tile_of(hero->x - half) + 1) * tile + half;
    hero->vx = 0;
  }
  hero->y += hero->vy * (PIXEL / PIXEL_A_FRAME);
  hero->on_ground = 0;
  if ((touched_by(hero, level) & FRAMELOCK_SOLID) || has_met_one_way(hero, old_y, level)) {
    hero->on_ground = hero->vy > 0;
    hero->y = hero->vy > 0 ? tile_of(hero->y - 1) * tile
                           : (tile_of(hero->y - height) + 1) * tile + height;
    hero->vy = 0;
  }
}

/* A hero who comes down on it bounces off, and any other dies. */
static void meet_beetle(Hero* hero, Beetle* beetle, const Tuning* tuning) {
  const int32_t apart = hero->x - beetle->x, above = beetle->y - hero->y;
  const int32_t reach = (HERO_WIDTH + BEETLE_SIZE) * PIXEL / 2;
  if (!beetle->is_alive || apart <= -reach || apart >= reach) return;
  if (above >= BEETLE_SIZE * PIXEL || above <= -HERO_HEIGHT * PIXEL) return;
  if (hero->vy > 0) {
    beetle->is_alive = 0;
    hero->vy = (int16_t)(-tuning->jump_speed / 2);
  } else {
    hero->status = DEAD;
  }
}

static void meet_tiles(Hero* hero, const FramelockLevel* level) {
  const int32_t rows = level->width > 0 ? level->height : ROWS;
  const int touched = touched_by(hero, level);
  const int is_lost = tile_of(hero->y) > rows + 2 || hero->y < -4096 * PIXEL;
  if (touched & FRAMELOCK_GOAL) hero->status = WON;
  if ((touched & FRAMELOCK_HAZARD) || is_lost) hero->status = DEAD;
}

static void walk(Beetle* beetle, const FramelockLevel* level) {
  const int32_t next = beetle->x + beetle->vx * (PIXEL / PIXEL_A_FRAME);
  if (tiles_under(level, next, beetle->y, BEETLE_SIZE, BEETLE_SIZE) & FRAMELOCK_SOLID) {
    beetle->vx = (int16_t)-beetle->vx;
  } else {
    beetle->x = next;
  }
}

static void start(void* state, const FramelockRules* rules) {
  const FramelockLevel* level = &rules->level;
  Hop* hop = state;
  for (uint32_t seat = 0; seat < rules->players; ++seat) {
    const int has_start = seat < level->object_count;
    hop->heroes[seat].x = (has_start ? level->objects[seat].x : 24) * PIXEL;
    hop->heroes[seat].y = (has_start ? level->objects[seat].y : 136) * PIXEL;
  }
  if (level->width == 0) hop->beetle = (Beetle){320 * PIXEL, 136 * PIXEL, -PIXEL_A_FRAME / 2, 1};
}

static void tick(void* state, const FramelockRules* rules, const FramelockInput* input) {
  Hop* hop = state;
  if (hop->beetle.is_alive) walk(&hop->beetle, &rules->level);
  for (uint32_t seat = 0; seat < rules->players; ++seat) {
    Hero* hero = &hop->heroes[seat];
    if (hero->status != PLAYING) continue;
    steer(hero, input->held[seat], input->pressed[seat], rules->tuning);
    move(hero, &rules->level);
    meet_beetle(hero, &hop->beetle, rules->tuning);
    meet_tiles(hero, &rules->level);
  }
}

/* The rest tells framelock about the game. Each field is a column of its traces. */

static const FramelockField fields[] = {
    FRAMELOCK_SEAT_FIELD("x", Hop, heroes, x, PIXEL),
    FRAMELOCK_SEAT_FIELD("y", Hop, heroes, y, PIXEL),
    FRAMELOCK_SEAT_FIELD("vx", Hop, heroes, vx, PIXEL_A_FRAME),
    FRAMELOCK_SEAT_FIELD("vy", Hop, heroes, vy, PIXEL_A_FRAME),
    FRAMELOCK_SEAT_FIELD("on_ground", Hop, heroes, on_ground, 1),
    FRAMELOCK_SEAT_ENUM("status", Hop, heroes, status, "playing dead won"),
    FRAMELOCK_SEAT_FIELD("dash_timer", Hop, heroes, dash_timer, 1),
    FRAMELOCK_SEAT_FIELD("can_dash", Hop, heroes, can_dash, 1),
    FRAMELOCK_FIELD("beetle_x", Hop, beetle.x, PIXEL),
    FRAMELOCK_FIELD("beetle_y", Hop, beetle.y, PIXEL),
    FRAMELOCK_FIELD("beetle_vx", Hop, beetle.vx, PIXEL_A_FRAME),
    FRAMELOCK_FIELD("beetle_alive", Hop, beetle.is_alive, 1),
};

static const FramelockKey keys[] = {
    FRAMELOCK_KEY_WITHIN("gravity", Tuning, gravity, PIXEL_A_FRAME, 0, TOP_SPEED),
    FRAMELOCK_KEY_WITHIN("jump_speed", Tuning, jump_speed, PIXEL_A_FRAME, 0, TOP_SPEED),
    FRAMELOCK_KEY_WITHIN("run_speed", Tuning, run_speed, PIXEL_A_FRAME, 0, TOP_SPEED),
    FRAMELOCK_KEY_WITHIN("acceleration", Tuning, acceleration, PIXEL_A_FRAME, 0, TOP_SPEED),
    FRAMELOCK_KEY_WITHIN("dash_speed", Tuning, dash_speed, PIXEL_A_FRAME, 0, TOP_SPEED),
    FRAMELOCK_KEY("dash_frames", Tuning, dash_frames, 1),
};

static const Tuning default_tuning = {
    .gravity = PIXEL_A_FRAME / 4,
    .jump_speed = 4 * PIXEL_A_FRAME,
    .run_speed = 3 * PIXEL_A_FRAME / 2,
    .acceleration = PIXEL_A_FRAME / 4,
    .dash_speed = 4 * PIXEL_A_FRAME,
    .dash_frames = 8,
};

const FramelockCore framelock_core = {
    .version = FRAMELOCK_CORE_VERSION,
    .state_size = sizeof(Hop),
    .start = start,
    .tick = tick,
    .fields = fields,
    .field_count = FRAMELOCK_COUNT(fields),
    .keys = keys,
    .key_count = FRAMELOCK_COUNT(keys),
    .default_tuning = &default_tuning,
    .tuning_size = sizeof(Tuning),
    .buttons = FRAMELOCK_LEFT | FRAMELOCK_RIGHT | FRAMELOCK_A | FRAMELOCK_B,
    .body_width = HERO_WIDTH,
    .body_height = HERO_HEIGHT,
};
