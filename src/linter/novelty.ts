import { unlessBlocked } from "../blocked.ts";
import type { Changes } from "../changes/changes.ts";
import { spell } from "../names.ts";
import { isOfName, isOfPath, lossOf, type Reference } from "../references/reference.ts";
import { DEAD_NAME_CODES } from "../rules/check_rules.ts";
import type { Problem } from "../rules/problem.ts";
import { unreadable } from "../rules/unreadable.ts";
import { memo } from "../values.ts";
import type { Document } from "../workspace/document.ts";
import { isProposal } from "../workspace/layout.ts";
import type { Linter } from "./linter.ts";
import { settle } from "./settle.ts";

/** The names that a model, or a guess about a list, takes for references. */
const JUDGED: Reference["syntax"][] = ["prose", "word", "list", "agent-section", "plugin", "definition"];
const OF_NAMES = [...DEAD_NAME_CODES, "removed-skill"];

const isError = ({ severity }: Problem): boolean => severity === "error";

/** The filter of `--since`: it keeps every error that the base lacked, and the lesser problems that the change brought about. */
export class Novelty {
  constructor(private readonly base: Linter, private readonly changes: Changes) {}

  /** The new ones among settled problems. An old one stays old when its line, its file or its skill's name moves. */
  among(problems: Problem[]): Problem[] {
    const isLost = ({ reference }: Problem): boolean => !!lossOf(reference)?.isOfChange;
    const candidates = new Set(problems.filter((each) => !isLost(each) && (isError(each) || this.#isCaused(each))));
    const old = this.#oldProblemsLike([...candidates]);
    const earlier = Map.groupBy(old, (each) => this.#keyOf(each, this.changes.moves.pathNow(each.path!)));
    const groups = old.filter(({ involves }) => involves);
    const fresh = new Map(problems.filter(isLost).map((each) => [each, each]));
    for (const [key, present] of Map.groupBy(problems, (each) => this.#keyOf(each, each.path!))) {
      const known = earlier.get(key) ?? [];
      const own = present.filter((each) => candidates.has(each))
        .sort((a, b) => Number(this.#isWritten(b)) - Number(this.#isWritten(a)));
      // A proposal is held to the rules anew once it has become a skill.
      const knownErrors = known.filter((each) =>
        isError(each) && (!isProposal(each.path!) || isProposal(present[0]!.path!))
      ).length;
      const beyondOld = own[0]?.involves ? own.filter((each) => !this.#isOldGroup(each, groups)) : [
        // A mention that has become a call is new, though the name stood there before.
        ...own.filter(isError).slice(0, Math.max(0, present.filter(isError).length - knownErrors)),
        ...own.slice(0, Math.max(0, present.length - known.length)).filter((each) => !isError(each)),
      ];
      for (const each of beyondOld) {
        const isFurther = isError(each) && !!each.reference && (knownErrors > 0 || this.#wasError(each));
        fresh.set(each, isFurther ? { ...each, severity: "warning" } : each);
      }
    }
    return problems.flatMap((each) => fresh.get(each) ?? []);
  }

  /**
   * The reader may take a dead name for a call in one state and a mention in the other. It is the same fault. So is a dead
   * path that is written anew and still misses its file.
   */
  #keyOf({ code, target = "", reference }: Problem, path: string): string {
    const isName = OF_NAMES.includes(code);
    const subject = isName
      ? spell(reference!.written)
      : code === "dead-link"
      ? /[^/]*(?:\/SKILL\.md|\/)?$/.exec(target)![0]
      : target;
    return [isName || code, path, this.changes.withNewNames(subject)].join();
  }

  #isOldGroup({ code, severity, involves, target }: Problem, groups: Problem[]): boolean {
    const renamed = (text = ""): string => this.changes.withNewNames(text);
    return groups.some((other) => {
      if (code === "undeclared-dependency" && renamed(other.target) !== target) return false;
      const names = other.code === code && other.severity === severity && new Set(other.involves!.map(renamed));
      return names && involves!.every((name) => names.has(name));
    });
  }

  /** For a problem that is no error: a model that changes its mind about an untouched line has found nothing new. */
  #isCaused(problem: Problem): boolean {
    const { reference, related, path } = problem;
    if (!reference || this.#isWritten(problem) || (related && this.#isWritten(related))) return true;
    // No model has a say in these, so the base's own problems decide.
    if (reference.means === "path" ? problem.code !== "dead-link" : !JUDGED.includes(reference.syntax)) return true;
    const line = this.changes.lineAt(path!, problem.range!.start.line);
    const earlier = this.#formerReferences(path!).get(`${spell(reference.written)} ${line}`);
    if (!earlier) return false;
    // Who may call a component is no part of a target, so there the base's own problems decide.
    const isAboutComponent = reference.target.kind === "component" && !reference.target.isSelf && !related;
    return isAboutComponent || stateOf(earlier) !== stateOf(reference);
  }

  /** Whether the base had an error for the same missing skill somewhere, so that one more line for it is no new break. */
  #wasError({ code, reference }: Problem): boolean {
    return OF_NAMES.includes(code) && this.#failingAtBase(reference!.written.name).has(spell(reference!.written));
  }

  readonly #failingAtBase = memo((name: string) => {
    const { inventory } = this.base;
    const documents = inventory.documents.filter(({ path }) => inventory.workspace.textIfAny(path).includes(name));
    const errors = settle(documents.flatMap(this.#oldProblemsIn), inventory)
      .filter((each) => isError(each) && OF_NAMES.includes(each.code) && !isProposal(each.path!));
    return new Set(errors.map(({ reference }) => spell(reference!.written)));
  });

  #isWritten({ path, range }: Pick<Problem, "path" | "range">): boolean {
    return this.changes.wrote(path!, range!.start.line);
  }

  readonly #formerReferences = memo((path: string) => {
    const document = this.base.inventory.documentAt(this.changes.formerPath(path));
    const lines = this.changes.linesOf(this.changes.formerText(path));
    const references = document && unlessBlocked(() => this.base.index.in(document));
    return new Map(
      references?.map((each) => [`${spell(each.written)} ${lines[each.location.range.start.line - 1]}`, each]),
    );
  });

  readonly #oldProblemsIn = memo((document: Document) => this.base.problemsIn(document));

  #oldProblemsLike(problems: Problem[]): Problem[] {
    const { base } = this;
    const codes = new Set(problems.map(({ code }) => code));
    // A conflict may stand in another file of its skill, and is found with the `SKILL.md`.
    const documents = problems.flatMap(({ path }) => base.inventory.documentAt(this.changes.formerPath(path!)) ?? [])
      .flatMap((each) => [each, base.inventory.documentAt(each.owner?.path ?? "") ?? each]);
    return settle([
      ...[...new Set(documents)].flatMap(this.#oldProblemsIn),
      // Any step may be the one that fails on a file.
      ...base.stepsBetween((code) => codes.has(code) || codes.has(unreadable.code)).flatMap((step) => step()),
    ], base.inventory);
  }
}

/** What a reference leads to, as a text to compare. */
function stateOf(reference: Reference): string {
  const { target: { kind }, exemption } = reference;
  if (!isOfName(reference)) return JSON.stringify([isOfPath(reference) ? kind === "file" : kind, exemption]);
  const { component, elsewhere, isSelf } = reference.target;
  return JSON.stringify([kind, component?.path, !!elsewhere, !!isSelf, exemption]);
}
