// @ts-check
/// <reference lib="dom" />
/** @import { PageData, View } from "./data.ts" */

/**
 * @param {PageData} data
 * @returns {View}
 */
export function firstView({ hiddenTypes, folded }) {
  return { hiddenTypes: new Set(hiddenTypes), folded: new Set(folded), search: "", listed: new Map() };
}

/**
 * Keeps the choices with the browser's history, so that they hold after a visit to another page.
 * @param {View} view
 * @returns {void}
 */
export function keep({ hiddenTypes, folded, search }) {
  history.replaceState({ hiddenTypes, folded, search }, "");
}

/**
 * @param {PageData} data
 * @returns {View}
 */
export function keptView(data) {
  return { ...firstView(data), ...history.state };
}
