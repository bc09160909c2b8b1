// @ts-check
/** @import { PageNode } from "./data.ts" */

/**
 * A selection's address goes by name, so that it outlives a new run of the command.
 * @param {PageNode | undefined} node
 * @returns {string}
 */
export function addressOf(node) {
  return node
    ? `#${new URLSearchParams({ [node.kind]: node.name }).toString().replace(/%3A|%2F/g, decodeURIComponent)}`
    : "#";
}

/**
 * @param {PageNode[]} nodes
 * @param {string} address
 * @returns {number | undefined}
 */
export function indexAt(nodes, address) {
  const names = new URLSearchParams(address.slice(1));
  const index = nodes.findIndex(({ kind, name }) => names.get(kind) === name);
  return index < 0 ? undefined : index;
}

/**
 * What to say of an address that names no node.
 * @param {PageNode[]} nodes
 * @param {string} address
 * @returns {string | undefined}
 */
export function absenceAt(nodes, address) {
  const [kind, name] = [...new URLSearchParams(address.slice(1))][0] ?? [];
  return name && indexAt(nodes, address) === undefined
    ? `This graph has no ${
      kind === "missing" || kind === "external" ? `${kind} name` : kind
    } ${name}. It may have been renamed or removed.`
    : undefined;
}
