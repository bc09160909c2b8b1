import { Blocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";

/** What a line is, once the marks of its quotes and lists are set aside. */
export type LineKind =
  | "blank"
  | "text"
  | "more-text"
  | "heading"
  | "underline"
  | "rule"
  | "table-rule"
  | "row";

/** One scanned line. */
export interface ScannedLine {
  kind: LineKind;
  /** The line without container marks and indentation. */
  content: string;
  /** How many quotes and list items hold it. */
  depth: number;
  /** The top-level container that this line opens. */
  opens?: "item" | "quote";
  /** The innermost list item that this line opens. */
  item?: "bullet" | "numbered";
  isQuoted: boolean;
  /** It goes on with a paragraph without the marks of that paragraph's containers. */
  isLazy?: boolean;
}

/** A quote, or a list item whose content is indented by `width`. */
interface Container {
  width?: number;
  item?: ScannedLine["item"];
  isEmpty: boolean;
}

const MARKER = /^(?:[-+*]|(\d{1,9})[.)])(?= |$)/;
const RULE = /^([-*_]) *\1 *\1(?:\1| )*$/;

/**
 * Follows the parser's block structure line by line, far more cheaply than the parser does. It is given no fences,
 * and indentation makes no code. A property test holds it to the parser's reading.
 */
export class LineScanner {
  #containers: Container[] = [];
  #previous: LineKind = "blank";
  #previousContent = "";

  scan(rawLine: string): ScannedLine {
    const line = this.#classify(rawLine.includes("\t") ? expandTabs(rawLine) : rawLine);
    this.#previous = line.kind;
    this.#previousContent = line.content;
    return line;
  }

  #classify(line: string): ScannedLine {
    const containers = this.#containers;
    if (line === "" && containers.length === 0) return { kind: "blank", content: "", depth: 0, isQuoted: false };
    let { rest, matched } = continueContainers(line, containers);
    const continuesAll = matched === containers.length;
    const inParagraph = this.#previous === "text" || this.#previous === "more-text";
    const opened: Container[] = [];
    const interrupts = continuesAll && inParagraph;
    for (let next; (next = openContainer(rest, interrupts));) {
      rest = next.rest;
      if (matched + opened.push(next.container) > LIMITS.containerDepth) {
        throw new Blocked(`Lists and quotes nest deeper than the limit of ${LIMITS.containerDepth} levels.`);
      }
    }

    const follows = opened.length === 0 && continuesAll;
    const kind = this.#leaf(rest, inParagraph && opened.length === 0, follows);
    if (kind !== "more-text" && !follows) this.#containers = containers.slice(0, matched).concat(opened);
    const opens = matched === 0 && opened[0] ? (opened[0].width ? "item" : "quote") : undefined;
    return {
      kind,
      content: rest.trim(),
      depth: this.#containers.length,
      opens,
      item: opened.at(-1)?.item,
      isQuoted: this.#containers.some(({ width }) => width === undefined),
      isLazy: kind === "more-text" && !follows,
    };
  }

  #leaf(rest: string, inParagraph: boolean, follows: boolean): LineKind {
    const indent = indentOf(rest);
    if (indent === rest.length) return "blank";
    const content = rest.slice(indent);
    const isRow = follows && (this.#previous === "table-rule" || this.#previous === "row");
    if (!"#=-|:*_".includes(content[0]!)) return isRow ? "row" : inParagraph ? "more-text" : "text";
    if (/^#{1,6}(?: |$)/.test(content)) return "heading";
    if (inParagraph && follows) {
      if (/^(?:=+|-+) *$/.test(content)) return "underline";
      if (isTableRule(content, this.#previousContent)) return "table-rule";
    }
    if (RULE.test(content)) return "rule";
    return isRow ? "row" : inParagraph ? "more-text" : "text";
  }
}

function continueContainers(line: string, containers: Container[]): { rest: string; matched: number } {
  let matched = 0;
  for (; matched < containers.length; matched++) {
    const container = containers[matched]!;
    const indent = indentOf(line);
    if (container.width === undefined) {
      if (line[indent] !== ">") break;
      line = line.slice(indent + (line[indent + 1] === " " ? 2 : 1));
    } else if (indent === line.length) {
      if (container.isEmpty) break;
    } else {
      if (indent < container.width) break;
      container.isEmpty = false;
      line = line.slice(container.width);
    }
  }
  return { rest: line, matched };
}

function openContainer(line: string, interrupts: boolean): { container: Container; rest: string } | undefined {
  const indent = indentOf(line);
  const content = line.slice(indent);
  if (content[0] === ">") return { container: { isEmpty: false }, rest: content.slice(content[1] === " " ? 2 : 1) };
  const marker = MARKER.exec(content);
  if (!marker || RULE.test(content)) return undefined;
  const after = content.slice(marker[0].length);
  const gap = indentOf(after);
  const isEmpty = gap === after.length;
  if (interrupts && (isEmpty || (marker[1] ?? "1") !== "1")) return undefined;
  const width = indent + marker[0].length + (isEmpty || gap > 4 ? 1 : gap);
  return { container: { width, isEmpty, item: marker[1] ? "numbered" : "bullet" }, rest: line.slice(width) };
}

function isTableRule(content: string, header: string): boolean {
  if (!/^[-|: ]+$/.test(content) || !/[|:]/.test(content)) return false;
  const cells = cellsOf(content.trim());
  return header !== "|" && cells.every((cell) => /^ *:?-+:? *$/.test(cell)) && cells.length === cellsOf(header).length;
}

function cellsOf(row: string): string[] {
  return row.replace(/\\[\\|]/g, "x").replace(/^\||\|$/g, "").split("|");
}

function indentOf(line: string): number {
  let indent = 0;
  while (line[indent] === " ") indent++;
  return indent;
}

function expandTabs(line: string): string {
  return line.split("\t").reduce((done, part) => done + " ".repeat(4 - (done.length % 4)) + part);
}
