import { countUpTo } from "../values.ts";
import type { Markdown } from "./markdown.ts";
import type { Span } from "./source.ts";

/** A path as a document writes it, without any fragment. */
export interface WrittenPath extends Span {
  text: string;
  /** It is the address of a link, and not only a word with a slash. */
  isLink: boolean;
  isInFence: boolean;
}

const CODE_OR_ADDRESS =
  /(`{1,3})[^`\n]{1,400}\1|\]\( *(?:<([^<>\n#?]{1,400})[^<>\n]{0,200}>|([^\s()#?]{1,400})[^\s()]{0,200})(?: +["'][^\n)]{0,200})? *\)/dg;
const WORD_WITH_SLASH =
  /(?<![\w./~$}>*:\]\\-])(?:\$\{?\w{1,40}\}?|\{baseDir\}|[\w.-]{1,100})(?:\/[\w.-]{1,100}){1,20}\/?/g;

/** The addresses of links and the words that look like relative paths, in order. */
export function pathsIn({ text, fences, definitions, frontmatter }: Markdown): WrittenPath[] {
  if (!/\/|\]\(/.test(text) && definitions.size === 0) return [];
  const fenceStarts = fences.map(({ start }) => start);
  const isInFence = (offset: number): boolean => offset < (fences[countUpTo(fenceStarts, offset) - 1]?.end ?? 0);
  const pathAt = (start: number, end: number, isLink: boolean): WrittenPath => {
    return { start, end, text: text.slice(start, end), isLink, isInFence: isInFence(start) };
  };
  const addresses = [...text.matchAll(CODE_OR_ADDRESS)].filter((match) => !match[1])
    .map(({ indices }) => indices![2] ?? indices![3]!);
  for (const [label, { start, end }] of definitions) {
    if (label[0] !== "^") addresses.push([start, start + text.slice(start, end).split(/[#?]/)[0]!.length]);
  }
  const links = addresses.filter(([start, end]) => end > start && start >= frontmatter.bodyStart)
    .map(([start, end]) => pathAt(start, end, true)).sort((a, b) => a.start - b.start);
  const linkStarts = links.map(({ start }) => start);
  const words = [...text.matchAll(WORD_WITH_SLASH)].flatMap(({ 0: word, index }) => {
    const end = index + word.replace(/(?<=\w)\.+$/, "").length;
    const isInLink = index < (links[countUpTo(linkStarts, index) - 1]?.end ?? 0);
    // A path that goes on in a placeholder or a pattern names no one file, and a link's label only shows its address.
    const isPartial = /^(?:[<{[$…]|\*(?!\*(?!\/))|`?\]\(|[^\s\x20-\x7e\u2000-\u206f\u3000-\u303f\uff00-\uffef])/
      .test(text.slice(end, end + 4));
    return isInLink || isPartial ? [] : [pathAt(index, end, false)];
  });
  return [...links, ...words].sort((a, b) => a.start - b.start);
}

/** The names of files that stand alone in code marks. */
export function fileNamesIn({ text }: Markdown): WrittenPath[] {
  return [...text.matchAll(/(?<=`)[\w-]{1,100}\.\w{1,5}(?=`(?!\]\())/g)]
    .map(({ 0: name, index }) => ({
      start: index,
      end: index + name.length,
      text: name,
      isLink: false,
      isInFence: false,
    }));
}
