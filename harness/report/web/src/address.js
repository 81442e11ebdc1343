// The page's state is kept after the `#` of its address, so that every moment has a link.

/**
 * Browsers ignore or refuse more than about 100 changes of the address in ten seconds, which a held key would pass. So
 * after a burst of this many, the address is written only once in each pause.
 */
const WRITES = { burst: 40, pauseMs: 200 };

/** The address as the browser has it, and the state, which can be ahead of that. */
let kept = { hash: "", state: new URLSearchParams() };
let allowance = { writes: WRITES.burst, since: 0 };
let lateWrite = 0;

function presentState() {
  if (kept.hash !== location.hash) kept = { hash: location.hash, state: new URLSearchParams(location.hash.slice(1)) };
  return kept.state;
}

function writeAddress() {
  clearTimeout(lateWrite);
  const [state, now] = [presentState(), performance.now()];
  const writes = Math.min(WRITES.burst, allowance.writes + (now - allowance.since) / WRITES.pauseMs);
  if (writes < 1) {
    lateWrite = window.setTimeout(writeAddress, (1 - writes) * WRITES.pauseMs);
    return;
  }
  allowance = { writes: writes - 1, since: now };
  history.replaceState(null, "", `#${state}`);
  kept.hash = location.hash;
}

/** @param {string} key */
export function addressed(key) {
  return presentState().get(key) ?? "";
}

/**
 * The present address with some keys changed. An empty value removes its key.
 * @param {Record<string, string>} changes
 */
export function addressWith(changes) {
  const state = new URLSearchParams(presentState());
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") state.delete(key);
    else state.set(key, value);
  }
  return `#${state}`;
}

/**
 * Changes the address without adding to the history.
 * @param {Record<string, string>} changes
 */
export function readdress(changes) {
  const state = new URLSearchParams(addressWith(changes).slice(1));
  kept.state = state;
  writeAddress();
}

/** The changes that leave the keys of the replay viewer out of an address. */
export const NO_MOMENT = { at: "", as: "", find: "" };
