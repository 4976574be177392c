// This starts the page, or says why it cannot. It is a plain script, which any browser can read.
'use strict';

(() => {
  /**
   * @param {string} title
   * @param {string} text
   */
  function refuse(title, text) {
    /** @type {HTMLElement} */ (document.getElementById('message-title')).textContent = title;
    /** @type {HTMLElement} */ (document.getElementById('message-text')).textContent = text;
  }

  function hasWasmExceptions() {
    const header = [0, 97, 115, 109, 1, 0, 0, 0];
    const oneFunction = [1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
    const tryCatchAll = [10, 8, 1, 6, 0, 6, 64, 25, 11, 11];
    return WebAssembly.validate(new Uint8Array([...header, ...oneFunction, ...tryCatchAll]));
  }

  // Only a browser that knows the option reads it, and the throw keeps the worker from starting.
  function hasModuleWorkers() {
    const read = new Error();
    try {
      new Worker('boot.js', {
        /** @returns {never} */
        get type() { throw read; },
      }).terminate();
    } catch (error) {
      return error === read;
    }
    return false;
  }

  function lackedFeature() {
    if (typeof WebAssembly !== 'object') return 'WebAssembly';
    if (!hasWasmExceptions()) return 'WebAssembly with exceptions';
    return hasModuleWorkers() ? null : 'module workers';
  }

  if (location.protocol === 'file:') {
    return refuse('This page needs a web server',
      'A browser does not run the game from a folder on your disk. Upload the folder to a web ' +
        'host such as itch.io, or serve it from this computer, and open its http address.');
  }
  const lacked = lackedFeature();
  if (lacked) {
    return refuse('This browser cannot run the game',
      `It lacks ${lacked}, or has that switched off. Open this page in a recent Chrome, Edge, ` +
        'Firefox or Safari, with no lockdown mode.');
  }
  const script = document.createElement('script');
  script.type = 'module';
  script.src = 'main.js';
  script.onerror = () => refuse('The page did not load', 'Check your connection, and reload it.');
  document.head.appendChild(script);
})();
