// This decides which part of the game's world the stage shows.
/* global clamp, TILE_SIZE */
/* exported Camera, boundsOf, joinBounds */
'use strict';

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Bounds
 * @typedef {{left: number, top: number, width: number, height: number, zoom: number}} View
 * @typedef {'all' | 'now' | 'golden' | 'free'} CameraMode
 */

const CLOSE_ZOOM = 4;
const CLOSEST_FIT = 3;
const FARTHEST_FIT = 0.7;  // at which a jump can still be made out
const MOST_ZOOM = 256;  // times the fit

// The camera draws back by up to this factor to take in named things.
const MOST_WIDENING = 2.5;

/**
 * Returns undefined if no position is known.
 * @param {Series[][]} pairs Each is an x and a y.
 * @returns {Bounds | undefined}
 */
function boundsOf(pairs, unit = 1) {
  const all = pairs.map(([x, y]) => {
    const [[left, right], [top, bottom]] = [x, y].map(
      (series) => series.range().map((end) => end / unit));
    return {left, top, right, bottom};
  }).filter(({left, top}) => Number.isFinite(left + top));
  return all.length > 0 ? all.reduce(joinBounds) : undefined;
}

/**
 * @param {Bounds} a
 * @param {Bounds} b
 * @returns {Bounds}
 */
function joinBounds(a, b) {
  return {left: Math.min(a.left, b.left), top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom)};
}

class Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   * @param {Bounds} paths These always fit.
   * @param {Bounds[]} things Each of these fits too, unless it is far from the paths.
   */
  constructor(canvas, scene, paths, things) {
    this.canvas = canvas;
    this.level = scene.level;
    this.isInPixels = Boolean(scene.level) || scene.recording.bodyWidth > 0;
    this.paths = paths;
    this.things = things;
    /** @type {CameraMode} */
    this.mode = 'all';
    this.fitted = paths;
    this.zoom = 1;
    this.centre = {x: 0, y: 0};
  }

  /** @param {Bounds} bounds */
  zoomToFit({left, top, right, bottom}) {
    const [width, height] = [right - left, bottom - top];
    const room = this.isInPixels ? 4 * TILE_SIZE : Math.max(width, height) / 8 || TILE_SIZE;
    return Math.min(this.canvas.clientWidth / (width + 2 * room),
      this.canvas.clientHeight / (height + 2 * room), this.isInPixels ? CLOSEST_FIT : Infinity);
  }

  /** Returns whether the paths are too long to show whole. */
  isFar() {
    return this.isInPixels && this.zoomToFit(this.paths) < FARTHEST_FIT;
  }

  // Call this when the canvas changes size.
  refit() {
    const least = Math.max(this.zoomToFit(this.paths) / MOST_WIDENING,
      this.isInPixels ? FARTHEST_FIT : 0);
    this.fitted = this.things.reduce((bounds, thing) => {
      const joined = joinBounds(bounds, thing);
      return this.zoomToFit(joined) >= least ? joined : bounds;
    }, this.paths);
    if (this.mode === 'all') this.setMode('all');
  }

  /** @param {CameraMode} mode */
  setMode(mode) {
    const {left, top, right, bottom} = this.fitted;
    const fit = this.zoomToFit(this.fitted);
    if (mode === 'all') {
      this.zoom = fit;
      this.centre = {x: (left + right) / 2, y: (top + bottom) / 2};
    } else if (this.mode === 'all') {
      this.zoom = this.isInPixels ?
        Math.min(CLOSE_ZOOM, this.canvas.clientHeight / 110) : fit * CLOSE_ZOOM;
    }
    this.mode = mode;
  }

  /**
   * Moves the picture by so many CSS pixels.
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const {left, top, width, height} = this.view();
    this.centre =
        {x: left + width / 2 - across / this.zoom, y: top + height / 2 - down / this.zoom};
    this.mode = 'free';
  }

  /**
   * @param {number} factor
   * @param {Point} point It stays still, unless a player is followed. It is in CSS pixels.
   */
  zoomBy(factor, {x, y}) {
    const follows = this.mode === 'now' || this.mode === 'golden';
    const [across, down] = [x - this.canvas.clientWidth / 2, y - this.canvas.clientHeight / 2];
    const fit = this.zoomToFit(this.fitted);
    if (!follows) this.pan(-across, -down);
    this.zoom = clamp(this.zoom * factor, fit / 16, fit * MOST_ZOOM);
    if (!follows) this.pan(across, down);
  }

  /** @param {Point} point */
  follow({x, y}) {
    if (Number.isFinite(x + y)) this.centre = {x, y};
  }

  /**
   * Unless the reader has moved it, the view stays between the level's sides.
   * @returns {View}
   */
  view() {
    const {zoom, centre: {x, y}, level} = this;
    const [width, height] = [this.canvas.clientWidth / zoom, this.canvas.clientHeight / zoom];
    const view = {zoom, width, height, left: x - width / 2, top: y - height / 2};
    if (!level || this.mode === 'free' || x < 0 || x > level.width * TILE_SIZE) return view;
    const spare = level.width * TILE_SIZE - width;
    return {...view, left: spare < 0 ? spare / 2 : clamp(view.left, 0, spare)};
  }
}
