// This marks the named things on the stage, and picks the few whose names are written.
/* global colourOf, findThings, locateThings, drawSymbol, TILE_SIZE */
/* exported Markers */
'use strict';

// These are in CSS pixels. A symbol stands on its tip, and a label above that.
const SYMBOL_RISE = 5;
const LABEL_RISE = 20;
const POINTER_REACH = 20;

// Among more things than this, only those that differ or are very near get a name.
const MOST_ALL_NAMED = 8;
const NEAREST_NAMED = 2;

// Among more than this, those that do not differ are specks, which leave the paths in view.
const MOST_SYMBOLS = 64;

class Markers {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.things = scene.now.map((_, seat) => findThings(scene, seat));
    // The level's own props are already drawn, and need only their names.
    this.propColumns = new Set((scene.level ? scene.level.props : []).map(([, , , , , x]) => x));
    /** @type {Point | undefined} The thing under it is named first. */
    this.pointer = undefined;
  }

  /**
   * @param {Labels} labels
   * @param {Projection} project
   * @param {Cursor} cursor
   * @param {Point} player
   */
  draw(labels, project, cursor, player) {
    const sightings = locateThings(this.things[cursor.seat], this.scene, cursor);
    /** @type {(place: Point | undefined, symbol: string, colour: string) => void} */
    const mark = (place, symbol, colour) => {
      const point = place && project(place);
      if (!point || !labels.isInView(point)) return;
      drawSymbol(labels.context, symbol, colour, {x: point.x, y: point.y - SYMBOL_RISE});
    };
    const own = sightings.filter(({thing}) => !this.propColumns.has(thing.x));
    labels.context.fillStyle = colourOf('quiet');
    for (const {place} of own.filter(({differs}) => !differs)) {
      const {x, y} = project(place);
      if (own.length > MOST_SYMBOLS) labels.context.fillRect(x - 1, y - 2, 2, 2);
      else mark(place, 'thing', 'text');
    }
    for (const {golden, now} of own.filter(({differs}) => differs)) {
      mark(golden, 'hollowThing', 'golden');
      mark(now, 'thing', 'now');
    }

    for (const {thing, place, golden, now, differs} of this.pick(sightings, project, player)) {
      const point = project(place);
      const isProp = this.propColumns.has(thing.x);
      // A level's props are too many to point at, unless they differ.
      if (isProp && !differs && !labels.isInView(point)) continue;
      const propHeight = point.y - project({x: place.x, y: place.y - TILE_SIZE}).y;
      const note = !now ? ', golden only' : !golden ? ', now only' : '';
      labels.add(thing.name + note, !now ? 'golden' : differs ? 'now' : 'text', point,
        isProp ? propHeight + LABEL_RISE / 2 : LABEL_RISE);
    }
  }

  /**
   * Returns the things to name, in the order of their claim to a label.
   * @param {Sighting[]} sightings
   * @param {Projection} project
   * @param {Point} player
   */
  pick(sightings, project, player) {
    const byDistanceFrom = (/** @type {Point} */ {x, y}) => sightings.map((sighting) => {
      const point = project(sighting.place);
      return {sighting, distance: Math.hypot(point.x - x, point.y - y) || 0};
    }).sort((a, b) => a.distance - b.distance);
    const pointed = (this.pointer ? byDistanceFrom(this.pointer) : []).slice(0, 1)
      .filter(({distance}) => distance < POINTER_REACH).map(({sighting}) => sighting);
    const nearest = byDistanceFrom(project(player)).map(({sighting}) => sighting);
    const count = sightings.length > MOST_ALL_NAMED ? NEAREST_NAMED : MOST_ALL_NAMED;
    return new Set(
      [...pointed, ...nearest.filter(({differs}) => differs), ...nearest.slice(0, count)]);
  }
}
