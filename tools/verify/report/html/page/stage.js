// This draws the game's world on one frame: its level, each trace's path, and the named things.
/* global element, colourOf, sizedContext, keyOf, seriesOf, placeAt, subjectOf */
/* global Markers, drawSymbol, drawTiles, drawGrid, drawProps */
/* global strokePath, strokeFaintly, drawBody, Labels, Camera, boundsOf, joinBounds */
/* global listenForGestures */
/* exported Stage, limitsOf */
'use strict';

/**
 * @typedef {{golden: Route[], now: Route[]}} Routes
 * @typedef {(point: Point) => Point} Projection From the game's units to CSS pixels.
 */

const MARKER_SIZE = 10;  // on screen, for a body of no known size
const ZOOM_STEP = 1.5;

/** @type {CameraMode[]} */
const CAMERA_BUTTONS = ['all', 'now', 'golden'];

/**
 * Returns the line on the level that a failed condition on x or y draws, if it is such a condition.
 * @param {Failure} failure
 * @param {Scene} scene
 */
function limitsOf(failure, {now}) {
  const axis = keyOf(subjectOf(failure, now).column);
  if (axis !== 'x' && axis !== 'y') return [];
  return failure.condition.split(' and ').map((clause) => clause.split(' '))
    .filter(([subject, , value]) => subject === failure.subject && Number.isFinite(Number(value)))
    .map(([, , value]) => ({axis, at: Number(value)}));
}

class Stage {
  /**
   * @param {Scene} scene
   * @param {Routes} routes
   */
  constructor(scene, routes) {
    this.scene = scene;
    this.routes = routes;
    this.canvas = element('stage', HTMLCanvasElement);
    this.cursor = {index: 0, seat: 0};
    this.markers = new Markers(scene);

    const [named] = this.markers.things;
    const tracks = [...scene.golden, ...scene.now];
    /** @type {(x: string, y: string, unit?: number) => Bounds | undefined} */
    const boundsFor = (x, y, unit) =>
      boundsOf(tracks.map((track) => [seriesOf(track, x), seriesOf(track, y)]), unit);
    const things = named.flatMap(({x, y, unit}) => boundsFor(x, y, unit) || []);
    const paths = boundsFor('x', 'y');
    this.hasPaths = Boolean(paths);
    const first = paths || (things.length > 0 ? things.reduce(joinBounds) : undefined);
    this.camera = first && new Camera(this.canvas, scene, first, things);
    if (this.camera) this.listen(this.camera);
  }

  /** @param {Camera} camera */
  listen(camera) {
    const onClick = (/** @type {string} */ id, /** @type {() => void} */ move) => {
      element(id, HTMLButtonElement).onclick = () => {
        move();
        this.draw();
      };
    };
    const middle = () => ({x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2});
    for (const mode of CAMERA_BUTTONS) onClick(`follow-${mode}`, () => camera.setMode(mode));
    onClick('zoom-in', () => camera.zoomBy(ZOOM_STEP, middle()));
    onClick('zoom-out', () => camera.zoomBy(1 / ZOOM_STEP, middle()));
    element('follow-now', HTMLElement).hidden = !this.hasPaths;
    element('follow-golden', HTMLElement).hidden =
        !this.routes.golden.some(({x, y}) => x.length > 0 && y.length > 0);
    listenForGestures(camera, (pointer) => {
      this.markers.pointer = pointer;
      this.draw();
    });
  }

  // Call this once the stage has its size.
  chooseCamera() {
    if (this.camera && this.hasPaths && this.camera.isFar()) this.camera.setMode('now');
  }

  resize() {
    if (this.camera) this.camera.refit();
  }

  draw(cursor = this.cursor) {
    const {index, seat} = this.cursor = cursor;
    const {camera, scene} = this;
    if (!camera) return;
    const followed = (camera.mode === 'now' || camera.mode === 'golden') &&
        this.routes[camera.mode][seat];
    if (followed) camera.follow(placeAt(followed, index));
    const view = camera.view();
    const context = sizedContext(this.canvas);
    if (!scene.level) drawGrid(context, view);

    context.save();
    context.scale(view.zoom, view.zoom);
    context.translate(-view.left, -view.top);
    if (scene.level) drawTiles(context, scene.level, view);
    drawProps(context, scene, index, view.zoom);
    this.drawPlayers(context, view.zoom);
    context.restore();

    /** @type {Projection} */
    const project = ({x, y}) => ({x: (x - view.left) * view.zoom, y: (y - view.top) * view.zoom});
    const labels = new Labels(context);
    this.markEvents(context, project);
    this.labelPlayers(labels, project, view.zoom);
    this.markFailures(labels, project);
    this.markers.draw(labels, project, cursor, placeAt(this.routes.now[seat], index));

    this.canvas.setAttribute('aria-label', `Each player's path.${labels.describe()}`);
    this.canvas.classList.toggle('free', camera.mode === 'free');
    for (const mode of CAMERA_BUTTONS) {
      const button = element(`follow-${mode}`, HTMLElement);
      button.setAttribute('aria-pressed', String(mode === camera.mode));
    }
  }

  /** @param {number} zoom */
  bodySize(zoom) {
    const {bodyWidth, bodyHeight} = this.scene.recording;
    return {width: bodyWidth || MARKER_SIZE / zoom, height: bodyHeight || MARKER_SIZE / zoom};
  }

  /** Returns the routes to draw, lowest first. Only the chosen player has a golden. */
  layers() {
    const {seat} = this.cursor;
    const {golden, now} = this.routes;
    const layerOf = (/** @type {number} */ each) =>
      ({route: now[each], colour: `player-${each + 1}`, seat: each});
    return [...(golden[seat] ? [{route: golden[seat], colour: 'golden', seat}] : []),
      ...[...now.keys()].filter((each) => each !== seat).map(layerOf), layerOf(seat)];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} zoom
   */
  drawPlayers(context, zoom) {
    context.lineJoin = 'round';
    for (const {route, colour, seat} of this.layers()) {
      // The golden is wider, so that it still shows where the two agree.
      context.lineWidth = (colour === 'golden' ? 5 : 2) / zoom;
      context.strokeStyle = context.fillStyle = colourOf(colour);
      if (seat === this.cursor.seat) strokeFaintly(context, route);
      strokePath(context, route, this.cursor.index + 1);
      drawBody(context, route, this.cursor.index, this.bodySize(zoom));
    }
  }

  /**
   * Marks the chosen player's deaths and spawns, and the divergence.
   * @param {CanvasRenderingContext2D} context
   * @param {Projection} project
   */
  markEvents(context, project) {
    /** @type {(symbol: string, colour: string, route: Route, index: number) => void} */
    const mark = (symbol, colour, route, index) => {
      const point = project(placeAt(route, index));
      if (Number.isFinite(point.x + point.y)) drawSymbol(context, symbol, colour, point);
    };
    for (const {route, colour} of this.layers().filter(({seat}) => seat === this.cursor.seat)) {
      for (const {kind, index} of route.events) mark(kind, colour, route, index);
    }
    const {divergence, firstFrame} = this.scene.recording;
    if (!divergence || divergence.frame - firstFrame >= this.scene.length) return;
    const route = this.routes.now[divergence.player - 1] || this.routes.now[0];
    mark('ring', 'diverges', route, divergence.frame - firstFrame);
  }

  /**
   * @param {Labels} labels
   * @param {Projection} project
   * @param {number} zoom
   */
  labelPlayers(labels, project, zoom) {
    const isAlone = this.routes.now.length === 1;
    const body = this.bodySize(zoom);
    const [width, height] = [body.width * zoom, body.height * zoom];
    for (const {route, colour, seat} of this.layers().reverse()) {
      const point = project(placeAt(route, this.cursor.index));
      labels.keepClear({left: point.x - width / 2, top: point.y - height, width, height});
      if (colour === 'golden') labels.pointAt('golden', colour, point);
      else if (isAlone) labels.pointAt(this.routes.golden[0] ? 'now' : 'player', colour, point);
      else labels.add(String(seat + 1), colour, point, height + MARKER_SIZE);
    }
  }

  /**
   * @param {Labels} labels
   * @param {Projection} project
   */
  markFailures(labels, project) {
    const {context} = labels;
    const {recording: {failures, firstFrame}, now, length} = this.scene;
    for (const failure of failures.filter(({frame}) => frame - firstFrame < length)) {
      context.save();
      context.strokeStyle = colourOf('bad');
      context.lineWidth = 2;
      context.setLineDash([6, 4]);
      for (const {axis, at} of limitsOf(failure, this.scene)) {
        const {x, y} = project({x: at, y: at});
        context.stroke(new Path2D(axis === 'x' ? `M${Math.round(x)} 0v${labels.height}` :
          `M0 ${Math.round(y)}h${labels.width}`));
      }
      context.restore();

      const route = this.routes.now[subjectOf(failure, now).seat];
      const point = project(placeAt(route, failure.frame - firstFrame));
      if (!labels.isInView(point)) continue;
      drawSymbol(context, 'failure', 'bad', point);
      if (failure.frame - firstFrame > this.cursor.index) continue;
      const text = failure.condition ? `expected ${failure.condition}` : 'cut short';
      labels.write(text, 'bad', {x: point.x, y: point.y + 2 * MARKER_SIZE});
    }
  }
}
