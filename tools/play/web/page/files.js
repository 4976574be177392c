// Files come from the player's disk, and go to it.

import {make, setMode, typedElement} from './dom.js';
import {shownPanel} from './panels.js';
import {tell} from './toasts.js';
import {describeSize} from './words.js';

/**
 * @param {string} inputId
 * @param {(file: File) => unknown} use It is not called if the player cancels.
 */
export function pickFile(inputId, use) {
  const input = typedElement(inputId, HTMLInputElement);
  input.value = '';
  input.onchange = () => input.files && input.files[0] && use(input.files[0]);
  input.click();
}

/** @type {Map<string | null, (file: File) => unknown>} */
const dropTargets = new Map();

/**
 * @param {string} panel
 * @param {(file: File) => unknown} use It gets a file that is dropped on that panel.
 */
export function setDropTarget(panel, use) {
  dropTargets.set(panel, use);
}

/** Left alone, a browser would leave the game to open a dropped file. */
export function acceptDrops() {
  addEventListener('dragover', (event) => {
    event.preventDefault();
    setMode('is-dragging', true);
  });
  addEventListener('dragleave', () => setMode('is-dragging', false));
  addEventListener('drop', (event) => {
    setMode('is-dragging', false);
    const file = event.dataTransfer && event.dataTransfer.files[0];
    if (!file) return;
    event.preventDefault();
    const use = dropTargets.get(shownPanel());
    if (use) use(file);
    else tell('Drop a ROM on the main menu, and a save on the list of saves.');
  });
}

/**
 * @param {File} file
 * @param {string} kind Such as "ROM".
 * @param {number} mostBytes A larger file is refused before it is read.
 */
export async function readFile(file, kind, mostBytes) {
  if (file.size > mostBytes) {
    throw new Error(`${file.name} is ${describeSize(file.size)}, and a GBA ${kind} is at most ` +
        `${describeSize(mostBytes)}. Choose another file.`);
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read. Choose a file that is on this device.`);
  }
}

/** @param {{name: string, bytes: Uint8Array}[]} files */
export async function download(...files) {
  for (const {name, bytes} of files) {
    // With no type, some browsers add .txt to the name.
    const href = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
    Object.assign(make('a', ''), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    // A download that starts at once can cancel the one before it.
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
}
