// Data that is unpacked only when it is needed.

/** @import { Pack } from "./types.js" */

/**
 * @template T
 * @param {Pack<T>} pack
 * @returns {Promise<T>}
 */
export function unpack(pack) {
  const binary = atob(pack);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place += 1) bytes[place] = binary.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
