// The page's state is kept after the `#` of its address, so that every moment has a link.

/** @param {string} key */
export function addressed(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key) ?? "";
}

/**
 * The present address with some keys changed. An empty value removes its key.
 * @param {Record<string, string>} changes
 */
export function addressWith(changes) {
  const state = new URLSearchParams(location.hash.slice(1));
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
  history.replaceState(null, "", addressWith(changes));
}
