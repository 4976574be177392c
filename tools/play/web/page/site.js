// site.json says what kind of site this is, and the address says which room to enter.

const VERSION = 1;

/** @type {Site} */
export let site;

/** @param {string} name */
export async function fetchFile(name) {
  const response = await fetch(name).catch(() => null);
  if (response && response.ok) return response.arrayBuffer();
  throw new Error(`${name} did not load. Check your connection, and reload the page.`);
}

export async function loadSite() {
  site = JSON.parse(new TextDecoder().decode(await fetchFile('site.json')));
  if (site.version > VERSION) {
    throw new Error(`site.json is version ${site.version}, and this page reads up to ${VERSION}. ` +
        'Reload the page, or ask its author to upload all of its files again.');
  }
}

export function serverUrl() {
  return site.server && new URL(site.server, location.href).href.replace(/^http/, 'ws');
}

/** @typedef {{code: string, isForWatching: boolean}} Invite */

const WATCH = '/watch';

/**
 * @param {string} text A code, or a link that ends in one.
 * @returns {Invite}
 */
export function parseInvite(text) {
  const tail = text.slice(text.lastIndexOf('#') + 1).trim();
  const isForWatching = tail.endsWith(WATCH);
  return {code: isForWatching ? tail.slice(0, -WATCH.length) : tail, isForWatching};
}

/** @param {Invite} invite */
function hashOf({code, isForWatching}) {
  return `#${code}${isForWatching ? WATCH : ''}`;
}

export function inviteInAddress() {
  return location.hash.length > 1 ? parseInvite(location.hash) : null;
}

/** @param {Invite | null} invite A reload then leads to that room, or to none. */
export function setAddress(invite) {
  history.replaceState(null, '', location.pathname + location.search +
      (invite ? hashOf(invite) : ''));
}

/** @param {RoomStatus} room */
export function linkTo({publicUrl, code}, isForWatching = false) {
  const page = publicUrl ? publicUrl.replace(/\/*$/, '/') : location.origin + location.pathname;
  return page + hashOf({code, isForWatching});
}
