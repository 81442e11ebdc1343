// Matching what people type.

/**
 * A text without letter case, accents or curly apostrophes.
 * @param {string} text
 */
export function folded(text) {
  const lower = text.toLowerCase();
  return /[^\t-~]/.test(lower) ? lower.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'") : lower;
}

/** @param {string} query */
export function searchWords(query) {
  return [...(folded(query).match(/\S+/g) ?? [])];
}

/**
 * Whether one of the rules is the given rule or under it. 702.8 has 702.8a under it, but not 702.84.
 * @param {string[]} rules
 * @param {string} number
 */
export function citesRule(rules, number) {
  const goesOn = (/** @type {string} */ rule) => /\.\d+$/.test(number) && /^\d/.test(rule.slice(number.length));
  return rules.some((rule) => rule.startsWith(number) && !goesOn(rule));
}
