import type { Mention } from "../extract/mention.ts";
import type { Config } from "../library/config.ts";
import { matchesName } from "../library/globs.ts";
import type { Document } from "../markdown/document.ts";
import { blocksAfter } from "../markdown/next_block.ts";
import { spell, type WrittenName } from "../names.ts";
import { countUpTo, groupBy, remember } from "../values.ts";
import type { Exemption } from "./verdict.ts";

const IGNORE = /^<!--\s*skill-composition-ignore(?![\w-])([^]*)-->$/;

/** Whether a name fits one of the configured names or globs, with or without its plugin prefix. */
export function isListed(patterns: readonly string[], written: WrittenName): boolean {
  return patterns.some((pattern) => {
    const wanted = pattern.replace(/^[/$]/, "");
    return matchesName(wanted, written.name) || matchesName(wanted, spell(written));
  });
}

/** A function that tells what, if anything, spares a mention in this document. */
export function exemptionsOf(config: Config, document: Document): (mention: Mention) => Exemption["by"] | undefined {
  const isIgnored = ignoreComments(document);
  const configured = new Map<string, Exemption["by"] | undefined>();
  return (mention) =>
    isIgnored(mention) ? "ignore-comment" : remember(configured, spell(mention), () => {
      if (isListed(config.notSkills, mention)) return "not-skills";
      return isListed(config.external, mention) ? "external" : undefined;
    });
}

function ignoreComments(document: Document): (mention: Mention) => boolean {
  const comments = document.comments.filter((comment) => IGNORE.test(document.source.slice(comment)));
  if (comments.length === 0) return () => false;
  const ranges = blocksAfter(document, comments).flatMap((block, index) => {
    // What follows " -- " is the author's reason.
    const names = IGNORE.exec(document.source.slice(comments[index]!))![1]!.split(/\s--\s/)[0]!.match(
      /[a-z0-9][\w:-]*/gi,
    );
    return (names ?? [""]).map((name) => ({ name, ...block }));
  });
  const byName = new Map([...groupBy(ranges, ({ name }) => name)].map(([name, spans]) => {
    let reach = 0;
    spans.sort((a, b) => a.start - b.start);
    return [name, {
      starts: spans.map(({ start }) => start),
      reaches: spans.map(({ end }) => reach = Math.max(reach, end)),
    }];
  }));
  return (mention) =>
    ["", mention.name, spell(mention)].some((name) => {
      const spans = byName.get(name);
      return spans !== undefined && mention.offset < (spans.reaches[countUpTo(spans.starts, mention.offset) - 1] ?? 0);
    });
}
