// The page starts here. It is only a shell: the module in the worker holds all of the game.

import {element, makeButton, setMode} from './dom.js';
import {acceptDrops} from './files.js';
import {startFlow} from './flow.js';
import {setUpGamepads} from './gamepads.js';
import {openMainGame} from './games.js';
import {setUpHome, showHome} from './home.js';
import {setUpHud} from './hud.js';
import {enterRoom} from './joining.js';
import {setUpKeyboard} from './keyboard.js';
import {setUpLobby} from './lobby.js';
import {showMessage} from './panels.js';
import {loadModule, on} from './remote_core.js';
import {setUpReplays} from './replays.js';
import {setUpSavesPanel} from './saves_panel.js';
import {go, playAlone, setGame} from './session.js';
import {inviteInAddress, loadSite, serverUrl, setAddress, site} from './site.js';
import {setUpSound} from './sound.js';
import {setUpTouchPad} from './touch_pad.js';
import {describeError} from './words.js';

/** @param {unknown} error */
function giveUp(error) {
  startFlow(async () => showMessage('The game cannot run',
    `${describeError(error)} Your saves and replays are kept.`,
    [makeButton('Reload', () => location.reload(), 'primary')]));
}

function followAddress() {
  const invite = inviteInAddress();
  if (invite) enterRoom(invite);
  else go(showHome);
}

async function playSiteGame() {
  setGame(await openMainGame());
  await playAlone();
}

async function main() {
  on('broken', giveUp);
  await loadSite();
  setMode('has-server', site.server !== null);
  element('logo').hidden = site.game !== null;
  await loadModule(serverUrl());

  setUpKeyboard();
  setUpGamepads();
  setUpTouchPad();
  setUpSound();
  setUpHud();
  setUpHome();
  setUpLobby();
  setUpSavesPanel();
  setUpReplays();
  acceptDrops();
  addEventListener('click', ({target}) => {
    if (!(target instanceof Element && target.matches('[data-leave]'))) return;
    setAddress(null);
    go(showHome);
  });
  addEventListener('hashchange', followAddress);
  // A page that Back brings from the browser's cache has lost its connections.
  addEventListener('pageshow', ({persisted}) => persisted && location.reload());

  if (site.game && !inviteInAddress()) go(playSiteGame);
  else followAddress();
}

main().catch(giveUp);
