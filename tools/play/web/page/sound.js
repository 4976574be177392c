// The speaker, with its volume and its mute button.

import {element, typedElement} from './dom.js';
import {call} from './remote_core.js';
import {keepSetting, settings} from './storage.js';
import {warn} from './toasts.js';

const slider = typedElement('volume', HTMLInputElement);
const muteButton = element('mute');

let isMuted = settings.get('isMuted', false);
let hasTried = false;
/** @type {GainNode | null} */
let gain = null;
/** @type {AudioContext | null} */
let context = null;

function isRunning() {
  return gain !== null && gain.context.state === 'running';
}

function apply() {
  // The ear hears the square as an even scale.
  const level = isMuted ? 0 : slider.valueAsNumber ** 2;
  if (gain) gain.gain.setTargetAtTime(level, gain.context.currentTime, 0.01);
  muteButton.setAttribute('aria-pressed', String(isMuted));
  muteButton.classList.toggle('is-silent', isMuted || !isRunning());
}

async function connect() {
  // Otherwise an iPhone's ring switch silences the game.
  if (navigator.audioSession) navigator.audioSession.type = 'playback';
  context = new AudioContext({latencyHint: 'interactive'});
  context.onstatechange = apply;
  await context.audioWorklet.addModule('sound_worklet.js');
  const speaker =
      new AudioWorkletNode(context, 'speaker', {numberOfInputs: 0, outputChannelCount: [2]});
  const {port1, port2} = new MessageChannel();
  speaker.port.postMessage(null, [port1]);
  // The buffer's figures stand in the page, where a benchmark or a curious developer finds them.
  speaker.port.onmessage = ({data}) => Object.assign(muteButton.dataset, data);
  call('setSpeaker', port2);
  gain = new GainNode(context, {gain: 0});
  speaker.connect(gain).connect(context.destination);
  apply();
}

/** A browser allows sound only after a gesture, and a phone stops it again for a call. */
export function wakeSound() {
  if (context && context.state !== 'running') context.resume().catch(() => {});
  if (hasTried) return;
  hasTried = true;
  connect().catch(() => warn(isSecureContext ?
    'There is no sound, because this browser lacks AudioWorklet. A newer one has it.' :
    'There is no sound, because a browser allows it only on an https address.'));
}

/** @param {boolean} is */
function setMuted(is) {
  isMuted = is;
  keepSetting('isMuted', is);
  apply();
}

export function setUpSound() {
  slider.valueAsNumber = settings.get('volume', 0.8);
  slider.oninput = () => {
    keepSetting('volume', slider.valueAsNumber);
    setMuted(false);
  };
  // A click on the crossed-out speaker asks for sound, even if only a gesture was lacking.
  muteButton.onclick = () => setMuted(!muteButton.classList.contains('is-silent'));
  for (const type of ['keydown', 'pointerup']) addEventListener(type, wakeSound, {capture: true});
  apply();
}
